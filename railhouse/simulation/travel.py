"""Where people go and by what means. Only some of it is by rail, and only that leaves tickets."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from numpy.typing import NDArray

from railhouse.simulation import network
from railhouse.simulation.population import TEAM_SIZE, Floats, Integers, Population

FAMILY, SOLO, BUSINESS, COMMUTE = range(4)
MINUTES_A_DAY = 1440


@dataclass(frozen=True)
class Columns:
    """Arrays of one length."""

    @classmethod
    def stack(cls, *parts: Self) -> Self:
        return cls(*(np.concatenate([getattr(part, f.name) for part in parts]) for f in fields(cls)))

    def __getitem__(self, rows: Integers | NDArray[np.bool_]) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))


@dataclass(frozen=True)
class Tours(Columns):
    """Outings from home and back. A party's unused places hold -1."""

    purpose: Integers
    party: Integers
    destination: Integers
    day: Integers
    nights: Integers


@dataclass(frozen=True)
class Moves(Columns):
    """A party going from one city to another, by any means."""

    purpose: Integers
    party: Integers
    origin: Integers
    destination: Integers
    minute: Integers
    is_rail: NDArray[np.bool_]


def travel(rng: np.random.Generator, population: Population, weeks: int) -> Moves:
    """Everyone's moves, in minutes from a Monday midnight."""
    tours = Tours.stack(*(plan(rng, population, weeks) for plan in (_weekends, _business, _commutes)))
    leader, week = tours.party[:, 0], tours.day // 7
    tours = tours[(week >= population.first_week[leader]) & (week <= population.last_week[leader])]

    leader, count = tours.party[:, 0], len(tours.day)
    home = population.home[leader]
    has_changed = tours.day // 7 >= population.change_week[leader]
    # The circumstances of one tour favour the same means both ways.
    taste = np.where(has_changed, population.later_rail_taste[leader], population.rail_taste[leader])
    taste = taste + rng.normal(0, 1.5, count)

    def move(origin: Integers, destination: Integers, day: Integers, hours: tuple[int, int]) -> Moves:
        minute = day * MINUTES_A_DAY + 20 * rng.integers(3 * hours[0], 3 * hours[1], count) + origin % 20
        is_rail = taste + rail_advantage(network.RAIL_KM[origin, destination]) > rng.logistic(size=count)
        return Moves(tours.purpose, tours.party, origin, destination, minute, is_rail)

    second_city = _destinations(rng, tours.destination, decay_km=120)
    goes_on = (tours.nights == 2) & (second_city != home) & (rng.random(count) < 0.1)
    return Moves.stack(
        move(home, tours.destination, tours.day, (6, 10)),
        move(tours.destination, second_city, tours.day + 1, (9, 14))[goes_on],
        move(np.where(goes_on, second_city, tours.destination), home, tours.day + tours.nights, (15, 20)),
    )


def rail_advantage(km: Integers) -> Floats:
    """Cars compete on short trips and aircraft on long ones."""
    return np.asarray(2.8 - 2.2 * np.exp(-km / 70) - 3.0 / (1 + np.exp((1100 - km) / 200)))


def _destinations(rng: np.random.Generator, origins: Integers, decay_km: float) -> Integers:
    """A gravity model: large and near cities attract."""
    pull = network.POPULATION * np.exp(-network.RAIL_KM / decay_km) * (network.RAIL_KM > 0)
    shares = np.cumsum(pull / pull.sum(axis=1, keepdims=True), axis=1)
    return np.asarray((rng.random(len(origins))[:, None] > shares[origins, :-1]).sum(axis=1))


def _occasions(rng: np.random.Generator, owners: int, slots: int, share: float) -> tuple[Integers, Integers]:
    """Give each owner distinct time slots, so that nobody is on two tours at once."""
    owner = np.repeat(np.arange(owners), rng.poisson(rng.gamma(1.5, share * slots / 1.5, owners)))
    return np.divmod(np.unique(owner * slots + rng.integers(0, slots, len(owner))), slots)


def _usual_or_new(rng: np.random.Generator, homes: Integers, owner: Integers, decay_km: float) -> Integers:
    usual = _destinations(rng, homes, decay_km)[owner]
    return np.where(rng.random(len(owner)) < 0.7, usual, _destinations(rng, homes[owner], decay_km))


def _weekends(rng: np.random.Generator, population: Population, weeks: int) -> Tours:
    heads = np.unique(population.head)
    owner, week = _occasions(rng, len(heads), weeks, share=0.08)
    head, size = heads[owner], population.household_size[heads[owner]]
    is_family = (size > 1) & (rng.random(len(owner)) < 0.55)
    places = np.arange(TEAM_SIZE)
    party = np.where(is_family[:, None] & (places < size[:, None]), head[:, None] + places, -1)
    party[:, 0] = np.where(is_family, head, head + rng.integers(0, size))
    nights = rng.integers(1, 3, len(owner))
    destination = _usual_or_new(rng, population.home[heads], owner, decay_km=500)
    return Tours(np.where(is_family, FAMILY, SOLO), party, destination, 7 * week + 6 - nights, nights)


def _business(rng: np.random.Generator, population: Population, weeks: int) -> Tours:
    owner, week = _occasions(rng, len(population.teams), weeks, share=0.2)
    party = rng.permuted(population.teams[owner], axis=1)
    party[:, 1:] = np.where(rng.random(party[:, 1:].shape) < 0.3, party[:, 1:], -1)
    destination = _usual_or_new(rng, population.home[population.teams[:, 0]], owner, decay_km=700)
    return Tours(np.full_like(owner, BUSINESS), party, destination, 7 * week + 1, rng.integers(1, 3, len(owner)))


def _commutes(rng: np.random.Generator, population: Population, weeks: int) -> Tours:
    """Day trips to the nearest city, Monday to Thursday."""
    nearest = np.where(network.RAIL_KM > 0, network.RAIL_KM, np.inf).argmin(axis=1)
    owner, slot = _occasions(rng, len(population.commuters), 4 * weeks, share=0.25)
    party = np.full((len(owner), TEAM_SIZE), -1)
    party[:, 0] = population.commuters[owner]
    destination = nearest[population.home[party[:, 0]]]
    return Tours(np.full_like(owner, COMMUTE), party, destination, slot // 4 * 7 + slot % 4, np.zeros_like(owner))
