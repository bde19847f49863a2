"""The simulated railway, and the commands that look at a built workspace."""

import csv
import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import duckdb
import pytest
from browser import browsing, every_page
from support import Home, tickets

from railhouse.landing.feeds import DOMAINS
from railhouse.project import PROJECT
from railhouse.questions import questions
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
        assert schema in ("ops", "railway", *DOMAINS)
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


def test_every_question_has_an_answer_and_names_its_marts_to_dbt(demo):
    assert all(
        count >= 5 for domain, count in Counter(each.domain for each in questions()).items() if domain in DOMAINS
    )
    manifest = json.loads((demo.workspace.build / "target/manifest.json").read_text())
    for question in questions():
        assert demo.query(question.sql), question.name
        marts = {f"model.railhouse.{name}" for name in re.findall(r"\.((?:fct|dim)_\w+)", question.sql)}
        assert set(manifest["parent_map"][f"analysis.railhouse.{question.name}"]) == marts
    assert "model.railhouse.fct_section_condition" in manifest["parent_map"]["exposure.railhouse.track_page"]
    assert "thin_margins" in demo.railhouse("ask").stdout
    assert demo.railhouse("ask", "thin_margins", "--csv").stdout.startswith("section_id,runs")


def test_the_manuals_queries_have_answers(demo):
    pages = "".join(path.read_text("utf-8") for path in [PROJECT / "README.md", *PROJECT.glob("docs/*.md")])
    queries = re.findall(r"```sql\n([^{`]+)```", pages) + re.findall(r'railhouse sql [^"\n]*"([^"]+)"', pages)
    assert len(queries) >= 3
    for query in queries:
        # The newest day need not have an alert.
        assert demo.query(query.replace("where is_newest", "where is_newest is not null")), query


def test_a_report_on_an_earlier_releases_tables_asks_for_a_build(demo, home):
    home.workspace.published.mkdir(parents=True)
    shutil.copy(demo.workspace.published_database, home.workspace.published)
    with duckdb.connect(home.workspace.published_database) as published:
        published.execute("alter table equipment.fct_alert_outcomes drop column is_standing")
    assert "`railhouse build` first" in home.railhouse("report", expect=1).stderr


def test_the_tables_across_domains_agree_with_the_domains(demo):
    assert demo.query("""
        select
            (select sum(harsh_brakings) from railway.fct_line_health)
                - (select count(*) from driving.fct_driving_events where event = 'harsh_braking'),
            (select max(due_work_probability) from railway.fct_line_health)
                - (select max(probability) from track.fct_maintenance_needs),
            (select max(fault_probability) from railway.fct_vehicle_health)
                - (select max(probability) from equipment.fct_fault_risks),
            (select sum(runs) from railway.fct_vehicle_health) - (select count(*) from driving.fct_section_runs),
            (select count(*) from equipment.fct_fault_alerts
                anti join railway.fct_actions on train_id = vehicle_id and urgency = 'today')
    """) == [(0, 0, 0, 0, 0)]
    for column, dimension in {"vehicle_id": "vehicles", "train_id": "vehicles", "line_id": "lines"}.items():
        key = f"{dimension[:-1]}_id"
        for (table,) in demo.query(
            f"select schema_name || '.' || table_name from duckdb_columns() where column_name = '{column}'"
        ):
            assert (
                demo.query(
                    f"select {column} from {table} where {column} is not null except select {key} from "
                    f"railway.dim_{dimension}"
                )
                == []
            )


def test_every_chart_is_drawn_and_pages_fit_a_phone(demo):
    for page, tab in every_page(demo, width=390):
        assert "Simulated data" in tab.inner_text("main")
        assert tab.locator("section.first :is(tbody tr, .state.good)").count() > 0
        assert tab.evaluate("document.documentElement.scrollWidth") == 390, page.name
        assert tab.locator(".chart").count() > 0
        for chart in tab.locator(".chart").all():
            assert chart.locator(".point, .js-line, .sankey-link, image").count() > 0, chart.get_attribute("aria-label")
    pages = "".join(path.read_text() for path in demo.workspace.report.rglob("*") if path.suffix in (".html", ".csv"))
    assert not re.search(r"\b[PD][0-9A-F]{14,16}\b", pages)


def test_tables_sort_and_download_and_charts_switch(demo):
    with browsing(demo) as visit:
        table = visit("marketing").locator("section.first")
        for _ in range(2):
            table.get_by_role("button", name="Rail trips").click()
        trips = [int(text.replace(",", "")) for text in table.locator("td:nth-child(5)").all_text_contents()]
        assert trips == sorted(trips, reverse=True)
        rows = (
            (demo.workspace.report / table.get_by_text("Download CSV").get_attribute("href")).read_text().splitlines()
        )
        assert [(len(rows) - 1,)] == demo.query(
            "select count(*) from passengers.fct_segment_competition where hidden_trips > 0"
        )
        speeds = visit("driving").locator("section", has_text="Speed by distance")
        speeds.locator("select").select_option("Section homeward")
        speeds.locator(".legend", has_text="homeward").wait_for()


def test_users_text_stays_text_in_pages_charts_and_downloads(demo, home):
    odd = "=</script><a href='x'><img src=x onerror=alert(1)>%{x}{{7*7}} "
    named = "city|(train|vehicle|line|run|section|mode)_id|(fault|work)_type|_node|^cab|^path|^reasons|^evidence"
    home.workspace.published.mkdir(parents=True)
    shutil.copy(demo.workspace.published_database, home.workspace.published)
    with duckdb.connect(home.workspace.published_database) as published:
        for schema, table, column in published.sql(f"""
            select schema_name, table_name, column_name from duckdb_columns()
            where regexp_matches(column_name, '{named}')
                and data_type = 'VARCHAR' and not internal
                and table_name not in ('fct_signal_energy', 'fct_run_profiles')
        """).fetchall():
            published.execute(f"update {schema}.{table} set {column} = ? || {column}", [odd])
    home.railhouse("report")
    for page, tab in every_page(home):
        assert tab.locator("main img, main a[href='x'], .chart a").count() == 0
        assert odd in tab.text_content("tbody") or page.name == "models"
    cells = [cell for path in home.workspace.report.glob("csv/*") for row in csv.reader(path.open()) for cell in row]
    assert {cell[0] for cell in cells if cell.lstrip("'").startswith(odd)} == {"'"}


def test_the_demo_can_be_run_again_but_never_over_real_data(home):
    # With tickets alone, since the other domains would only make it slower.
    program = "import railhouse.simulation.exports as e; w = e.export_writers; e.export_writers = lambda *a: w(*a)[-1:]"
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
