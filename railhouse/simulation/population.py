"""Who lives along the railway: households, the teams that people work in, and their tastes."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from railhouse.simulation import network

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

TEAM_SIZE = 4


@dataclass(frozen=True)
class Population:
    """One entry for each person. A household's members are consecutive, its head first."""

    head: Integers
    household_size: Integers
    home: Integers
    birth_year: Integers
    # Log-odds of preferring rail, before and after the week in which the household's life changes.
    rail_taste: Floats
    later_rail_taste: Floats
    change_week: Integers
    first_week: Integers
    last_week: Integers
    commuters: Integers
    # A row of colleagues for each team.
    teams: Integers

    def __len__(self) -> int:
        return len(self.head)


def populate(rng: np.random.Generator, households: int, weeks: int) -> Population:
    size = rng.choice([1, 2, 3, 4], households, p=[0.38, 0.32, 0.17, 0.13])
    household = np.repeat(np.arange(households), size)
    head = (np.cumsum(size) - size)[household]
    people = len(household)
    is_child = np.arange(people) - head >= 2
    home = rng.choice(len(network.CITIES), households, p=network.POPULATION / network.POPULATION.sum())[household]

    taste = rng.normal(0, 1.2, households)[household] + rng.normal(0, 0.4, people)
    moves_in = np.where(rng.random(households) < 0.2, rng.integers(0, weeks, households), 0)
    stays_for = rng.exponential(260, households).astype(np.int64)

    occupation = np.where(is_child, 1.0, rng.random(people))
    workers = np.flatnonzero(occupation < 0.16)
    workers = workers[np.lexsort((rng.random(len(workers)), home[workers]))]
    teams = workers[: len(workers) // TEAM_SIZE * TEAM_SIZE].reshape(-1, TEAM_SIZE)
    parents_born = rng.integers(1950, 2000, households)[household]
    return Population(
        head=head,
        household_size=size[household],
        home=home,
        birth_year=np.where(is_child, rng.integers(2004, 2019, people), parents_born + rng.integers(-3, 4, people)),
        rail_taste=taste,
        later_rail_taste=taste + rng.normal(0, 1.2, households)[household],
        change_week=rng.integers(0, 2 * weeks, households)[household],
        first_week=moves_in[household],
        last_week=(moves_in + stays_for)[household],
        commuters=np.flatnonzero((occupation >= 0.16) & (occupation < 0.18)),
        teams=teams[home[teams[:, 0]] == home[teams[:, -1]]],
    )


def numbered(prefix: str, numbers: Integers, digits: int = 10) -> pa.Array:
    return pc.binary_join_element_wise(prefix, pc.ascii_lpad(pa.array(numbers).cast(pa.string()), digits, "0"), "")


def person_ids(numbers: Integers) -> pa.Array:
    return numbered("00", numbers)


def customer_list(rng: np.random.Generator, population: Population, first_person: int) -> pa.Table:
    people = len(population)
    return pa.table(
        {
            "passenger_id": person_ids(first_person + np.arange(people)),
            "gender": pa.array(rng.choice(["F", "M"], people), mask=rng.random(people) < 0.03),
            "birth_year": pa.array(population.birth_year, mask=rng.random(people) < 0.05),
            "home_city": pa.array(network.CITIES).take(population.home),
            "has_marketing_consent": (rng.random(people) < 0.65) & (population.birth_year < 2004),
        }
    )
