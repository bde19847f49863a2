"""The passenger rules in plain Python, written for reading. The SQL must agree with it."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from fractions import Fraction
from itertools import pairwise
from statistics import median


@dataclass(frozen=True)
class Trip:
    origin: str
    destination: str
    departed: datetime | None
    arrived: datetime | None = None

    @property
    def is_hidden(self):
        return self.departed is None


def valid_tickets(files):
    latest = {}
    for ticket in (ticket for file in files for ticket in file):
        known = latest.get(ticket["ticket_id"])
        if not known or (ticket["updated_at"] or datetime.min) >= (known["updated_at"] or datetime.min):
            latest[ticket["ticket_id"]] = ticket
    return [ticket for ticket in latest.values() if ticket["status"] in (None, "valid")]


def leg_of(ticket, cities):
    origin, destination = (
        cities.get(ticket[end], ticket[end]) for end in ("origin_station_id", "destination_station_id")
    )
    return Trip(origin, destination, ticket["departed_at"], ticket["arrived_at"])


def merge_transfers(legs, minutes):
    groups = [[legs[0]]]
    for last, leg in pairwise(legs):
        is_soon = last.arrived and timedelta(0) <= leg.departed - last.arrived <= timedelta(minutes=minutes)
        if minutes and is_soon and leg.origin == last.destination and leg.destination != last.origin:
            groups[-1].append(leg)
        else:
            groups.append([leg])
    trips = []
    for group in groups:
        merged = replace(group[0], destination=group[-1].destination, arrived=group[-1].arrived)
        trips += group if merged.origin == merged.destination else [merged]
    return trips


def chains(tickets, cities, transfer_minutes):
    legs = defaultdict(list)
    for ticket in sorted(tickets, key=lambda ticket: (ticket["departed_at"], ticket["ticket_id"])):
        leg = leg_of(ticket, cities)
        if leg.origin != leg.destination:
            legs[ticket["passenger_id"]].append(leg)
    result = {}
    for passenger, own in legs.items():
        trips = merge_transfers(own, transfer_minutes)
        result[passenger] = trips[:1]
        for last, trip in pairwise(trips):
            overlaps = last.arrived and trip.departed < last.arrived
            if last.destination != trip.origin and not overlaps and trip.departed - last.departed <= timedelta(365):
                result[passenger].append(Trip(last.destination, trip.origin, None))
            result[passenger].append(trip)
    return result


def distance_finder(tickets, cities, listed, places):
    ticketed = defaultdict(list)
    for ticket in tickets:
        if ticket["distance_km"]:
            leg = leg_of(ticket, cities)
            ticketed[leg.origin, leg.destination].append(ticket["distance_km"])

    def distance(origin, destination):
        if frozenset((origin, destination)) in listed:
            return listed[frozenset((origin, destination))]
        if ticketed[origin, destination]:
            return median(ticketed[origin, destination])
        if origin in places and destination in places:
            (north_1, east_1), (north_2, east_2) = (map(math.radians, places[city]) for city in (origin, destination))
            cosine = math.sin(north_1) * math.sin(north_2) + math.cos(north_1) * math.cos(north_2) * math.cos(
                east_1 - east_2
            )
            return 6371.0088 * math.acos(cosine)
        return None

    return distance


def loyalty(links):
    return Fraction(100 * sum(not link.is_hidden for link in links), len(links))


def segment_loyalties(chain, distance):
    def band(link):
        km = distance(link.origin, link.destination)
        return None if km is None else (km + 50) // 100

    for link in {replace(link, departed=None, arrived=None) for link in chain}:
        segment = loyalty(
            [other for other in chain if (other.origin, other.destination) == (link.origin, link.destination)]
        )
        in_band = None if band(link) is None else loyalty([other for other in chain if band(other) == band(link)])
        index = (6 * segment + 3 * (loyalty(chain) if in_band is None else in_band) + loyalty(chain)) / 10
        group = "low" if index <= 10 else "moderate" if index <= 50 else "high" if index <= 80 else "very_high"
        yield (
            link.origin,
            link.destination,
            float(segment),
            None if in_band is None else float(in_band),
            float(index),
            group,
        )


def relations(tickets, largest_party):
    first, last = (pick(ticket["departed_at"] for ticket in tickets) for pick in (min, max))
    parties = defaultdict(set)
    for ticket in tickets:
        if ticket["order_id"]:
            parties[ticket["order_id"], ticket["departed_at"]].add(ticket["passenger_id"])
    weights = Counter()
    for ticket in tickets:
        passenger, purchaser = ticket["passenger_id"], ticket["purchaser_id"]
        per_km = ticket["fare"] / ticket["distance_km"] if ticket["fare"] is not None and ticket["distance_km"] else 1
        weight = per_km * ((ticket["departed_at"] - first) / (last - first))
        if purchaser not in (None, passenger):
            weights["ticketing", purchaser, passenger] += weight
            if ticket["is_points_redemption"]:
                weights["points", purchaser, passenger] += weight
        party = parties[ticket["order_id"], ticket["departed_at"]]
        for companion in party - {passenger} if len(party) <= largest_party else ():
            weights["co_travel", passenger, companion] += weight / (len(party) - 1)
    return weights
