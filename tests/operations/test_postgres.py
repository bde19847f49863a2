"""Publishing to a real PostgreSQL server, with a workspace's own models among the tables."""

import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
import sqlalchemy
from support import Home, csv_of, tickets

from railhouse.errors import RailhouseError
from railhouse.publishing.postgres_address import ADDRESS_VARIABLE, public_address, publish_to_postgres
from railhouse.questions import questions

CITY = 'Zürich "HB", 100%\\.'
TRIPS = csv_of(
    [
        tickets().strip().split(","),
        ["a", "rider-1", CITY, "B", "2020-01-01 08:00"],
        ["b", "rider-1", "C", "B", "2020-01-05"],
    ]
)
LONG = "ä" * 40
OWN = f"""
    select passenger_key as who, rail_trips as trips, [1, 2] as list, 'a' || chr(0) as zero, '' as blank,
        null::varchar as nothing, 'inf'::double as far, 1 as {LONG}1, 2 as {LONG}2, 3 as xmin
    from {{{{ ref('fct_passenger_loyalty') }}}}
"""
COUNTS = """
    select (select sum(rail_trips) from passengers.fct_passenger_loyalty), (select sum(rows_loaded) from ops.fct_files)
"""


@pytest.fixture(scope="module")
def home(postgres, tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("postgres"))
    home.write("inbox/tickets/a.csv", TRIPS)
    home.write("models/passengers/riders.sql", OWN)
    home.write("models/riders.yml", "models: [{name: riders, description: It's 100% mine.}]")
    home.write("models/trains.sql", "select count(*) as trains from {{ ref('dim_trains') }}")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(ADDRESS_VARIABLE, postgres.url)
        home.railhouse("build")
        postgres.psql("""
            create view public.riders as select who, trips from custom.riders;
            grant usage on schema passengers, ops to analyst;
            grant select on all tables in schema passengers, ops, public to analyst
        """)
        yield home


def test_every_table_arrives_with_its_values_types_and_comments(home, postgres):
    engine = sqlalchemy.create_engine(postgres.url.replace("postgresql:", "postgresql+psycopg:"))
    reflected = sqlalchemy.inspect(engine)
    with engine.connect() as server:
        for schema, name, comment in home.query("select schema_name, table_name, comment from duckdb_tables()"):
            assert (reflected.get_table_comment(name, schema)["text"] or "") == comment
            if schema != "custom":
                assert all(column["comment"] for column in reflected.get_columns(name, schema))
                rows = server.exec_driver_sql(f"select * from {schema}.{name}").all()
                assert sorted(map(tuple, rows), key=str) == sorted(home.query(f"from {schema}.{name}"), key=str)
        own = server.exec_driver_sql("select * from custom.riders").one()
    assert own[1:] == (2, "[1, 2]", "a", "", None, float("inf"), 1, 2, 3)
    assert CITY in postgres.psql("select origin_city from passengers.fct_travel_chain_links")
    assert "It's 100% mine." in postgres.psql("\\dt+ custom.riders")
    assert postgres.psql("table custom.trains") == "0"


def test_the_ready_questions_run_there_too(home, postgres):
    with psycopg.connect(postgres.url) as server:
        for question in questions():
            assert len(server.execute(question.sql).fetchall()) == len(home.query(question.sql)), question.name


def test_readers_see_one_whole_warehouse_and_keep_their_views_and_grants(home, postgres):
    home.write("inbox/tickets/b.csv", tickets("c,rider-2,A,B,2020-01-09"))
    home.write("models/passengers/riders.sql", "select 'key:' || passenger_key as who from {{ ref('dim_passengers') }}")
    (home.path / "models/trains.sql").unlink()
    seen = []
    with (
        psycopg.connect(postgres.analyst_url, autocommit=True) as poller,
        psycopg.connect(postgres.analyst_url) as slow,
        ThreadPoolExecutor() as pool,
    ):
        slow.execute("set transaction isolation level repeatable read")
        slow.execute("table ops.fct_files")
        poller.execute("set lock_timeout = 1")
        building = pool.submit(home.railhouse, "build")
        while not building.done():
            seen.append(poller.execute(COUNTS).fetchone())
            time.sleep(0.005)
        building.result()
        assert list(dict.fromkeys(seen)) == [(2, 2), (3, 3)]
        assert slow.execute(COUNTS).fetchone() == (2, 2)
        assert poller.execute("select count(who), count(trips) from public.riders").fetchone() == (2, 0)
    assert postgres.psql("select to_regclass('custom.trains')") == ""


def test_a_refusal_changes_nothing_and_shows_no_password(home, postgres, monkeypatch):
    postgres.psql("delete from custom.riders; delete from ops.railhouse_tables where name like '%fct_files%'")
    with pytest.raises(RailhouseError, match="that Railhouse did not make"):
        publish_to_postgres(home.workspace)
    assert postgres.psql("select count(*) from custom.riders") == "0"
    postgres.psql("drop table ops.fct_files")

    monkeypatch.setenv(ADDRESS_VARIABLE, postgres.url.replace("w0rd", "wrong"))
    failed = home.railhouse("build", "--full-refresh", expect=3)
    assert "password authentication failed" in failed.stderr
    assert "s3cret" not in failed.stdout + failed.stderr
    assert home.files_holding("s3cret") == []


@pytest.mark.parametrize("password", ["s3cret@x", "s3cret/x", "s3cret%", "1/s3cret", "s3cret%zz"])
def test_an_unescaped_password_is_refused_unquoted(monkeypatch, password):
    monkeypatch.setenv(ADDRESS_VARIABLE, f"postgresql://me:{password}@127.0.0.1/rail")
    with pytest.raises(RailhouseError, match="%40") as refusal:
        public_address()
    assert "s3cret" not in str(refusal.value)


def test_an_erasure_reaches_a_stale_table_on_the_server_or_says_that_it_has_not(home, postgres, monkeypatch):
    ((key,),) = home.query("select passenger_key from ids where passenger_id = 'rider-1'")
    home.write("models/passengers/riders.sql", "select * from {{ ref('int_tickets') }}")
    erased = home.railhouse("erase", "--passenger", "rider-1", expect=3)
    assert "int_tickets" in erased.stderr
    assert home.query("select domain from ops.fct_domains where is_stale") == [("custom",)]
    for table in ("select who from custom.riders", "select passenger_key from passengers.dim_passengers"):
        assert len(left := postgres.psql(table).split()) == 1
        assert key not in left[0]

    (home.path / "models").rename(home.path / "set aside")
    monkeypatch.delenv(ADDRESS_VARIABLE)
    assert "Not erased from PostgreSQL" in home.railhouse("erase", "--passenger", "rider-2", expect=3).stderr
