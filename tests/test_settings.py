import re

import pytest

from railhouse.errors import RailhouseError
from railhouse.landing.sources import settings_row
from railhouse.settings import Settings, load_settings
from railhouse.settings.schema import OPERATIONAL
from railhouse.settings.template import settings_template


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("timezon: UTC", "'timezon'; did you mean 'timezone'"),
        ("passengers: {transfer_minute: 5}", "passengers: unknown setting 'transfer_minute'"),
        ("feeds: {ticket: {}}", "unknown feed 'ticket'; did you mean 'tickets'"),
        ("feeds: {tickets: {colums: {}}}", "feeds.tickets: unknown setting 'colums'"),
        ("feeds: {tickets: {columns: {pasenger_id: a}}}", "'pasenger_id'; did you mean 'passenger_id'"),
        ("feeds: {tickets: {units: {distance_km: miles}}}", "unknown unit .*'miles'"),
        ("feeds: {tickets: {encoding: klingon}}", "unknown encoding 'klingon'"),
        ("feeds: {tickets: {values: {status: {R: refnded}}}}", "did you mean 'refunded'"),
        ("timezone: Asia/Shangai", "did you mean 'Asia/Shanghai'"),
        ("as_of: 31/12/2020", "as_of"),
        ("passengers: {transfer_minutes: -1}", "passengers.transfer_minutes"),
        ("passengers: {segment_weight: 0.9}", "add up to 1"),
        ("timezone: UTC\ntimezone: Asia/Tokyo", "'timezone' is given twice"),
        ("feeds: [", "not valid YAML"),
        ("just words", "name: value"),
    ],
)
def test_a_mistake_is_named(home, text, message):
    home.configure(text)
    with pytest.raises(RailhouseError, match=message):
        load_settings(home.workspace)


def test_a_misnamed_settings_file_is_not_silently_ignored(home):
    home.write("railhouse.yaml", "timezone: Asia/Tokyo")
    with pytest.raises(RailhouseError, match=r"rename it to railhouse\.yml"):
        load_settings(home.workspace)


def test_codes_stay_as_typed(home):
    home.configure("feeds:\n  tickets:\n    values: {channel: {NO: 010, 1: }}\n  stations:\npassengers:\n")
    assert load_settings(home.workspace).feeds["tickets"].values == {"channel": {"NO": "010", "1": None}}


def test_the_template_changes_nothing_and_is_valid_uncommented(home):
    home.configure(settings_template())
    assert load_settings(home.workspace) == Settings()
    home.configure(re.sub(r"(?m)^# ", "", settings_template()))
    uncommented = load_settings(home.workspace)
    assert (uncommented.feeds["tickets"].date_order, uncommented.passengers) == ("dmy", Settings().passengers)


def test_every_optional_setting_reaches_sql():
    given = {"equipment": {"depot_slots": 3, "fault_method": "railhouse"}}
    assert settings_row(Settings.model_validate(given), []).schema == settings_row(Settings(), []).schema
    assert len(settings_row(Settings(), []).column_names) == 3 + sum(
        len(dict(each)) for name, each in Settings().sections().items() if name not in OPERATIONAL
    )
