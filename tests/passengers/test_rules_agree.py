"""Seeded random tickets, crowded onto the rules' edges, through the warehouse and through plain Python."""

import random
import shutil
from collections import Counter
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import passenger_rules as rules
import pytest
from support import csv_of

CITIES = {"a1": "A", "a2": "A", "b": "B", "c": "C", "d": "D"}
PLACES = {"B": (50.0, 8.0), "C": (51.0, 9.5), "D": (50.1, 8.1)}
LISTED = {frozenset("AB"): 150.0, frozenset("AC"): 249.5}
STATIONS = [*CITIES, "unlisted", *(f"rare{number}" for number in range(12))]
LARGEST_PARTY = 3


def random_files(seed):
    rng = random.Random(seed)
    files, people = [[], [], []], [f"p{number}" for number in range(250)]
    for passenger in people:
        time, station = datetime(2021, 3, 27) + timedelta(hours=rng.randrange(48)), "b"
        for _ in range(rng.randrange(1, 14)):
            origin = station if rng.random() < 0.7 else rng.choice(STATIONS)
            station = rng.choice(STATIONS[:6])
            ticket = {
                "ticket_id": str(rng.randrange(10 ** rng.randrange(3, 8))),
                "passenger_id": passenger,
                "origin_station_id": origin,
                "destination_station_id": station,
                "departed_at": time,
                "arrived_at": rng.choice([None, *[time + timedelta(hours=1)] * 5]),
                "order_id": rng.choice([None, *"vwxyz"]),
                "purchaser_id": rng.choice([None, passenger, "agent", *people[:5]]),
                "fare": rng.choice([None, 0, 12.5, 80]),
                "distance_km": rng.choice([None, None, 0, 49, 50, 151]) if origin in ("a1", "b", "unlisted") else None,
                "is_points_redemption": rng.choice([None, False, True]),
                "status": rng.choice([None, "valid", "valid", "valid", "cancelled"]),
                "updated_at": rng.choice([None, time]),
            }
            rng.choice(files).append(ticket)
            if rng.random() < 0.15:
                change = rng.choice([{"status": "refunded"}, {"passenger_id": rng.choice(people)}])
                updated_at = rng.choice([None, time, time + timedelta(1), time - timedelta(1)])
                rng.choice(files).append(ticket | change | {"updated_at": updated_at})
            time += timedelta(
                minutes=rng.choice(
                    [0, 30, 60, 60, 120, 180, 181, 1440, 365 * 1440, 365 * 1440 + 1][: 10 if time.year < 2023 else 8]
                )
            )
    return files


def deliver(home, number, file):
    in_utc = [
        {name: f"{value}Z" if isinstance(value, datetime) else value for name, value in row.items()} for row in file
    ]
    home.write(f"inbox/tickets/{number}.csv", csv_of(in_utc))


def describe_railway(home, cities):
    stations = [[station, city, *PLACES.get(city, ("", ""))] for station, city in cities.items()]
    home.write("inbox/stations/stations.csv", csv_of([["station_id", "city", "latitude", "longitude"], *stations]))
    distances = [[*sorted(pair), km] for pair, km in LISTED.items()]
    home.write("inbox/city_distances/km.csv", csv_of([["origin_city", "destination_city", "distance_km"], *distances]))


def assert_same(found, expected, key_length):
    found, expected = ({row[:key_length]: row[key_length:] for row in rows} for rows in (found, expected))
    assert found.keys() == expected.keys()
    for key, values in expected.items():
        assert found[key] == pytest.approx(values, abs=1e-9), key


def assert_follows_the_rules(home, files, transfer_minutes, zone="UTC", cities=CITIES):
    tickets = rules.valid_tickets(files)
    chains = rules.chains(tickets, cities, transfer_minutes)
    distance = rules.distance_finder(tickets, cities, LISTED, PLACES)

    def by_person(columns, table):
        return home.query(f"select passenger_id, {columns} from passengers.{table} join ids using (passenger_key)")

    def local(time):
        return time and time.replace(tzinfo=UTC).astimezone(ZoneInfo(zone)).replace(tzinfo=None)

    assert_same(
        by_person(
            "link_number, origin_city, destination_city, is_hidden, departed_at, distance_km", "fct_travel_chain_links"
        ),
        [
            (
                person,
                number,
                link.origin,
                link.destination,
                link.is_hidden,
                local(link.departed),
                distance(link.origin, link.destination),
            )
            for person, chain in chains.items()
            for number, link in enumerate(chain, start=1)
        ],
        key_length=6,
    )
    assert_same(
        by_person("rail_loyalty", "fct_passenger_loyalty"),
        [(person, float(rules.loyalty(chain))) for person, chain in chains.items()],
        key_length=1,
    )
    assert_same(
        by_person(
            "origin_city, destination_city, segment_loyalty, distance_loyalty, loyalty_index, loyalty_group",
            "fct_segment_loyalty",
        ),
        [(person, *row) for person, chain in chains.items() for row in rules.segment_loyalties(chain, distance)],
        key_length=3,
    )
    links = [link for chain in chains.values() for link in chain]
    trips = Counter((link.origin, link.destination) for link in links)
    hidden = Counter((link.origin, link.destination) for link in links if link.is_hidden)
    assert_same(
        home.query(
            "select origin_city, destination_city, hidden_trips, competition_intensity "
            "from passengers.fct_segment_competition"
        ),
        [(*segment, hidden[segment], hidden[segment] / count) for segment, count in trips.items()],
        key_length=2,
    )
    assert_same(
        home.query("""
            select relation, a.passenger_id, b.passenger_id, weight from passengers.fct_passenger_relations as r
            join ids as a on r.passenger_key = a.passenger_key join ids as b on related_passenger_key = b.passenger_key
        """),
        [(*edge, weight) for edge, weight in rules.relations(tickets, LARGEST_PARTY).items()],
        key_length=3,
    )


def configure(home, transfer_minutes, zone="UTC", as_of=""):
    thresholds = f"transfer_minutes: {transfer_minutes}, max_party_size: {LARGEST_PARTY}, forecasts: false"
    home.configure(f"timezone: {zone}\nas_of: {as_of}\npassengers: {{{thresholds}}}")


@pytest.mark.parametrize(("seed", "transfer_minutes", "zone"), [(1, 120, "Europe/Berlin"), (2, 0, "America/St_Johns")])
def test_one_build_follows_the_rules(home, seed, transfer_minutes, zone):
    files = random_files(seed)
    configure(home, transfer_minutes, zone)
    describe_railway(home, CITIES)
    for number, file in enumerate(files):
        deliver(home, number, file)
    home.railhouse("build")
    assert_follows_the_rules(home, files, transfer_minutes, zone)


@pytest.mark.thorough
def test_builds_in_steps_follow_the_rules_and_equal_a_build_from_nothing(home):
    files = random_files(3)
    describe_railway(home, CITIES)
    configure(home, 60)
    deliver(home, 0, files[0])
    deliver(home, 1, files[1])
    home.railhouse("build")

    configure(home, 120, as_of="2021-03-28")
    home.railhouse("build")
    early = [ticket for ticket in rules.valid_tickets(files[:2]) if ticket["departed_at"] < datetime(2021, 3, 29)]
    assert_follows_the_rules(home, [early], 120)

    configure(home, 120)
    deliver(home, 2, files[2])
    home.dbt_build("--select", "+int_passenger_histories")
    home.railhouse("build")
    assert_follows_the_rules(home, files, 120)

    # A small delivery, which leaves most passengers and days as they were.
    moved = CITIES | {"rare1": "A"}
    refunds = [ticket | {"status": "refunded", "updated_at": datetime(2026, 1, 1)} for ticket in files[0][:12]]
    describe_railway(home, moved)
    deliver(home, 3, refunds)
    home.railhouse("build")
    assert_follows_the_rules(home, [*files, refunds], 120, cities=moved)

    in_steps = home.marts()
    shutil.rmtree(home.workspace.build)
    home.railhouse("build")
    assert home.marts() == in_steps


def test_chains_at_past_cut_offs_come_from_the_same_macros(home):
    configure(home, 120)
    files, cut_offs = random_files(4), [datetime(2021, 3, 28, 5), datetime(2022, 1, 1)]
    describe_railway(home, CITIES)
    for number, file in enumerate(files):
        deliver(home, number, file)
    home.railhouse("build")
    found = home.dbt_show(f"""
        with legs as (
            select cut_off, tickets.* from {{{{ ref('int_tickets') }}}} as tickets
            cross join unnest({[str(time) for time in cut_offs]}::timestamp[]) as cut_offs (cut_off)
            where is_valid and departed_at_utc < cut_off
        ),
        {{{{ chain_trips('legs', 'cut_off, passenger_key') }}}}
        select count(*) filter (not is_hidden) as rail, count(*) filter (is_hidden) as hidden
        from ({{{{ chain_links('chained_trips', 'cut_off, passenger_key') }}}}) group by cut_off order by cut_off
    """)
    for row, cut_off in zip(found, cut_offs, strict=True):
        known = [ticket for ticket in rules.valid_tickets(files) if ticket["departed_at"] < cut_off]
        kinds = Counter(link.is_hidden for chain in rules.chains(known, CITIES, 120).values() for link in chain)
        assert row == {"rail": kinds[False], "hidden": kinds[True]}
