"""The simulated railway, and the commands that look at a built workspace."""

import json
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import duckdb
import pytest
from support import Home, tickets

from railhouse.landing.feeds import DOMAINS
from railhouse.simulation.exports import HOUSEHOLDS, WEEKS
from railhouse.simulation.ticketing import simulate_cohort

SCALE, SEED = 0.4, 5
BI_TYPES = {"BOOLEAN", "INTEGER", "BIGINT", "DOUBLE", "DECIMAL(38,4)", "VARCHAR", "DATE", "TIMESTAMP"}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("demo"))
    assert "simulated" in home.railhouse("demo", "--scale", str(SCALE), "--seed", str(SEED)).stdout
    return home


def test_dbts_unit_and_data_tests_pass_and_it_publishes_the_same_tables(demo):
    before = [demo.marts(domain) for domain in DOMAINS]
    demo.dbt_build("--full-refresh")
    results = json.loads((demo.workspace.build / "target/run_results.json").read_text())["results"]
    passed = Counter(result["unique_id"].split(".")[0] for result in results if result["status"] == "pass")
    assert passed["unit_test"] > 0
    assert passed["test"] > 0
    assert [demo.marts(domain) for domain in DOMAINS] == before


def test_every_mart_is_a_filled_described_table_with_its_parquet(demo):
    assert demo.query("from duckdb_views() where not internal") == []
    for schema, name, rows, comment in demo.query(
        "select schema_name, table_name, estimated_size, comment from duckdb_tables()"
    ):
        assert schema in ("ops", *DOMAINS)
        assert comment
        parquet = demo.workspace.published / f"parquet/{schema}/{name}.parquet"
        assert len(duckdb.read_parquet(str(parquet))) == rows
        # Outcomes of today's scores are still to come.
        assert rows > 0 or name == "fct_realised_scores"
    columns = demo.query("select data_type, comment from duckdb_columns() where not internal")
    assert all(kind in BI_TYPES and comment for kind, comment in columns)


def test_duckdb_1_1_opens_the_published_file_from_anywhere(demo, tmp_path):
    oldest = Path(sys.prefix, "oldest-duckdb")
    if not oldest.exists():
        pytest.skip("`make test` installs it")
    shutil.copy(demo.workspace.published_database, tmp_path / "moved.duckdb")
    program = """import duckdb
database = duckdb.connect("moved.duckdb", read_only=True)
tables = database.sql("select schema_name, table_name from duckdb_tables() where comment != ''").fetchall()
print(duckdb.__version__, sum(len(database.sql(f"from {s}.{t} limit 200000").to_arrow_table()) > 0 for s, t in tables))
"""
    read = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, env={"PYTHONPATH": oldest}, text=True)
    assert read.split() == [
        "1.1.0",
        str(*demo.query("select count(*) from duckdb_tables() where estimated_size > 0")[0]),
    ]


def test_the_warehouse_finds_what_was_planted(demo):
    cohort = simulate_cohort(SEED, 0, round(HOUSEHOLDS * SCALE), WEEKS)
    unseen = Counter(cohort.unseen_trips["passenger_id"].to_pylist())
    refunded = set(duckdb.from_arrow(cohort.tickets).filter("status != 'valid'")["passenger_id"].fetchall())
    found = demo.query(
        "select passenger_id, hidden_trips from passengers.fct_passenger_loyalty join ids using (passenger_key)"
    )
    # A gap needs at least one trip by other means, so hidden trips can only undercount them.
    counts = [(hidden, unseen[person]) for person, hidden in found if (person,) not in refunded]
    assert all(hidden <= true for hidden, true in counts)
    assert sum(hidden for hidden, _ in counts) > 0
    resellers = "from passengers.fct_passenger_relations join ids using (passenger_key) where is_likely_reseller"
    assert demo.query(f"select distinct passenger_id::bigint {resellers} order by 1") == [(1,), (2,), (3,)]


def test_sql_prints_a_table_or_csv_and_cannot_write(demo):
    query = "select '=1+1' as formula, -2 as number, 1.50::decimal(9, 4) as money, null as nothing"
    assert "=1+1" in demo.railhouse("sql", query).stdout
    assert demo.railhouse("sql", "--csv", query).stdout == "formula,number,money,nothing\n'=1+1,-2,1.5,\n"
    assert "read-only" in demo.railhouse("sql", "drop table ops.fct_files", expect=1).stderr
    assert "no_such_table" in demo.railhouse("sql", "from no_such_table", expect=1).stderr


def test_the_demo_can_be_run_again_but_never_over_real_data(home):
    # With tickets alone, since the other domains would only make it slower.
    program = "from railhouse.simulation import exports as e; e.write_exports = e.write_passenger_exports"
    for seed in "12":
        arguments = ["demo", "--scale", "0.02", "--seed", seed, "--home", home.path]
        subprocess.run(
            [sys.executable, "-c", f"{program}; from railhouse.cli import main; main()", *arguments], check=True
        )
    assert home.query("select count(*) from ops.fct_files where not is_in_inbox") == [(0,)]
    real = home.write("inbox/tickets/real.csv", tickets("a,p,A,B,2020-01-01"))
    assert "real data" in home.railhouse("demo", expect=1).stderr
    home.land()
    real.unlink()
    assert "real data" in home.railhouse("demo", expect=1).stderr
