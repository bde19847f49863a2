"""The sales system: rail moves become orders, tickets, transfers and refunds."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from railhouse.simulation import network
from railhouse.simulation.population import Integers, Population, customer_list, numbered, person_ids, populate
from railhouse.simulation.travel import BUSINESS, COMMUTE, FAMILY, MINUTES_A_DAY, SOLO, Moves, travel

FIRST_MONDAY = np.datetime64("2024-01-01T00:00:00")
CHANNELS = pa.array(["app", "web", "counter", "agency"])
AGENCY = 3
RESELLERS = 3
# Each cohort numbers its people and tickets in a range of its own. Resellers serve every cohort.
IDS_A_COHORT = 10**7
FIRST_COMPANY = IDS_A_COHORT // 2


@dataclass(frozen=True)
class Cohort:
    """Some households' exports, and the truth behind them. Times are the local clock's."""

    customers: pa.Table
    tickets: pa.Table
    # Every passenger's trips by other means, which the railway never sees.
    unseen_trips: pa.Table


def simulate_cohort(seed: int, number: int, households: int, weeks: int) -> Cohort:
    """Cohorts are independent, so a railway of any size is simulated a piece at a time."""
    rng = np.random.default_rng([seed, number])
    first_id = (number + 1) * IDS_A_COHORT
    population = populate(rng, households, weeks)
    moves = travel(rng, population, weeks)
    unseen = moves.party[~moves.is_rail]
    return Cohort(
        customers=customer_list(rng, population, first_id),
        tickets=_with_refunds(rng, _sell(rng, population, moves[moves.is_rail], first_id)),
        unseen_trips=pa.table({"passenger_id": person_ids(first_id + unseen[unseen >= 0])}),
    )


def _clock(minutes: Integers) -> np.ndarray:
    return np.asarray(FIRST_MONDAY + (60 * minutes).astype("timedelta64[s]"))


def _running_minutes(km: Integers) -> Integers:
    return 8 + km * 60 // 190


def _purchasers(rng: np.random.Generator, population: Population, moves: Moves, first_id: int) -> Integers:
    leader, luck = moves.party[:, 0], rng.random(len(moves.party))
    team = np.zeros(len(population), dtype=np.int64)
    team[population.teams] = np.arange(len(population.teams))[:, None]
    return np.select(
        [moves.purpose == BUSINESS, (moves.purpose != COMMUTE) & (luck < 0.06), (moves.purpose == SOLO) & (luck > 0.7)],
        [first_id + FIRST_COMPANY + team[leader], 1 + leader % RESELLERS, first_id + population.head[leader]],
        first_id + leader,
    )


def _sell(rng: np.random.Generator, population: Population, moves: Moves, first_id: int) -> pa.Table:
    """One order for each move, and a ticket for each traveller and train."""
    orders = len(moves.minute)
    purchaser = _purchasers(rng, population, moves, first_id)
    is_resold = purchaser <= RESELLERS
    channel = np.where(is_resold, AGENCY, rng.choice(3, orders, p=[0.55, 0.33, 0.12]))
    is_points = ~is_resold & np.isin(moves.purpose, [FAMILY, SOLO]) & (rng.random(orders) < 0.07)
    is_first_class = rng.random(orders) < np.where(moves.purpose == BUSINESS, 0.45, 0.08)
    lead_days = rng.exponential(np.array([18, 9, 5, 0.3])[moves.purpose])
    booked = _clock(moves.minute - 5) - (lead_days * 86400).astype("timedelta64[s]")

    changes = np.flatnonzero(~network.IS_DIRECT[moves.origin, moves.destination])
    first_stop = moves.destination.copy()
    first_stop[changes] = network.HUB
    reaches_hub = moves.minute[changes] + _running_minutes(network.KM_FROM_HUB[moves.origin[changes]])
    leg_order = np.concatenate([np.arange(orders), changes])
    origin = np.concatenate([moves.origin, first_stop[changes]])
    destination = np.concatenate([first_stop, moves.destination[changes]])
    departs = np.concatenate([moves.minute, reaches_hub // 20 * 20 + 20 * rng.integers(2, 5, len(changes))])
    km = network.RAIL_KM[origin, destination]

    leg, place = np.nonzero(moves.party[leg_order] >= 0)
    order = leg_order[leg]
    early_saving = 1 - 0.35 * np.minimum(lead_days[order] / 30, 1)
    fare = (3 + 0.16 * km[leg] ** 0.95) * np.where(is_first_class[order], 1.6, 1) * early_saving
    station_ids = pa.array(network.STATION_IDS)
    return pa.table(
        {
            "ticket_id": numbered("T", first_id + np.arange(len(leg))),
            "passenger_id": person_ids(first_id + moves.party[order, place]),
            "origin_station_id": station_ids.take(network.pick_stations(rng, origin)[leg]),
            "destination_station_id": station_ids.take(network.pick_stations(rng, destination)[leg]),
            "departed_at": _clock(departs[leg]),
            "arrived_at": _clock((departs + _running_minutes(km))[leg]),
            "order_id": numbered("E", first_id + order),
            "purchaser_id": person_ids(purchaser[order]),
            "booked_at": booked[order],
            "fare": fare.round(1),
            "distance_km": km[leg],
            "seat_class": pa.array(["second", "first"]).take(is_first_class[order].astype(np.int8)),
            "channel": CHANNELS.take(channel[order]),
            "is_points_redemption": is_points[order],
            "status": pa.repeat("valid", len(leg)),
            "updated_at": booked[order],
        }
    )


def _with_refunds(rng: np.random.Generator, tickets: pa.Table) -> pa.Table:
    """Add a second version of some tickets, up to three weeks after their train left."""
    again = tickets.filter(rng.random(len(tickets)) < 0.03)
    delay = (60 * rng.integers(1, 21 * MINUTES_A_DAY, len(again))).astype("timedelta64[s]")
    changes = {
        "status": pa.array(rng.choice(["refunded", "cancelled"], len(again), p=[0.8, 0.2]), pa.string()),
        "updated_at": pa.array(again["departed_at"].to_numpy() + delay),
    }
    return pa.concat_tables([tickets, pa.table({name: changes.get(name, again[name]) for name in again.column_names})])


def export_days(tickets: pa.Table) -> np.ndarray:
    """A ticket is exported on its day of travel, and a refund on the day that it is made."""
    latest = np.maximum(tickets["departed_at"].to_numpy(), tickets["updated_at"].to_numpy())
    return np.asarray(latest.astype("datetime64[D]"))
