"""Habits that the whole dbt project keeps."""

import re

import pytest
import yaml

from railhouse.project import PROJECT, start_from_installed_parse
from railhouse.reference import reference_files


@pytest.mark.parametrize(
    "model",
    sorted([*PROJECT.glob("models/**/*.sql"), *PROJECT.glob("python_models/**/*.py")]),
    ids=lambda path: path.stem,
)
def test_every_model_is_described_and_key_tested(model):
    (properties,) = yaml.safe_load(model.with_suffix(".yml").read_text())["models"]
    assert properties["description"].startswith("One row")
    assert any(test == "at_most_one_row" or "primary_key" in test for test in properties["data_tests"])
    if "marts" in model.parts:
        assert all(column["description"] and column["data_type"] for column in properties["columns"])
        measured = [column for column in properties["columns"] if column["data_type"].startswith(("double", "decimal"))]
        assert [column["name"] for column in measured if not re.search(r"\)\.|doc\(", column["description"])] == [], (
            "no unit"
        )


def test_reference_files_follow_the_declarations():
    outdated = [path.name for path, text in reference_files().items() if path.read_text(encoding="utf-8") != text]
    assert not outdated, "run `make reference`"


def test_a_workspace_starts_from_the_installed_parse_and_then_keeps_its_own(home, tmp_path, monkeypatch):
    installed, own = tmp_path / "partial_parse.msgpack", home.workspace.build / "target/partial_parse.msgpack"
    monkeypatch.setattr("railhouse.project.INSTALLED_PARSE", installed)
    start_from_installed_parse(home.workspace)
    assert not own.exists()
    for content in ("first", "second"):
        installed.write_text(content)
        start_from_installed_parse(home.workspace)
        assert own.read_text() == "first"
