"""Files that could pass for something else give the right values, or say why not."""

import io
from datetime import datetime

import openpyxl
import pytest
from support import TICKET_HEADER, csv_of, tickets, workbook, zipped

from railhouse.errors import FileRefusedError

HEADER, TRIP = TICKET_HEADER.split(","), ["a", "p", "A", "B", "2020-01-01"]


@pytest.mark.parametrize("saved", [csv_of, workbook])
def test_rows_above_a_fuller_header_are_not_taken_for_titles(read, saved):
    with pytest.raises(FileRefusedError, match="second header"):
        read(saved([["Sales"], HEADER, TRIP, [*HEADER, "fare"], [*TRIP, 5]]))
    assert read(saved([["Sales"], HEADER, HEADER, [*HEADER, "fare"], [*TRIP, 5]])).column("fare") == [5]
    log = [["train_id", "T1", "recorded_at", "2020-01-01"], ["Card 2"], ["recorded_at", "train_id"], [TRIP[4], "T1"]]
    assert read(saved(log), "equipment_logs").column("train_id") == ["T1"]


def test_members_with_other_separators_keep_their_own_conventions(read):
    def member(day, fare, delimiter):
        return csv_of([[*HEADER, "fare"], [*TRIP[:4], day, fare]], delimiter)

    european = member("13/02/2024", "12,5", ";")
    result = read(
        zipped({"a": member("02/14/2024", "1.250", ","), "b": european, "c": member("1/3/2024", "1.250", ";")})
    )
    assert result.column("fare") == [1.25, 12.5, 1250]
    assert [f"{time:%m-%d}" for time in result.column("departed_at")] == ["02-14", "02-13", "03-01"]
    with pytest.raises(FileRefusedError, match="date_order"):
        read(zipped({"a": member("03/04/2024", 1, ","), "b": european}))


def test_numbers_whose_value_is_sure_settle_no_decimal_mark(read):
    with pytest.raises(FileRefusedError, match="decimal_mark"):
        read("line_id;chainage_m;level_mm\nL;K98+500;1,234\n", "track_geometry")
    log = [["recorded_at", "train_id", "x"], ["2024-01-01", "T", 1.5], ["2024-01-02", "T", "1,234"]]
    with pytest.raises(FileRefusedError, match="decimal_mark"):
        read(workbook(log), "equipment_logs")


def test_a_stored_fraction_is_a_code_and_text_as_it_is_shown(read):
    content = workbook([[*HEADER, "fare"], [*TRIP, -999.9]])
    assert read(content, values={"fare": {"-999.9": None}}).column("fare") == [None]
    log = [["recorded_at", "train_id", "x"], ["2024-01-01", "T", 1.5], ["2024-01-02", "T", "OFF"]]
    assert {"1.5", 1.5} <= set(read(workbook(log), "equipment_logs").rows[0].values())


def test_dates_that_a_spreadsheet_has_half_converted_are_refused(read):
    def departures(*cells):
        return read(workbook([HEADER, *([*TRIP[:4], cell] for cell in cells)])).column("departed_at")

    early, late = datetime(2024, 11, 3), datetime(2024, 3, 14)
    with pytest.raises(FileRefusedError, match="swapped day and month"):
        departures(early, "14/03/2024")
    assert departures(early, late, "14/03/2024") == [early, late, late]
    assert departures(early, "03/11/2024", "14/03/2024") == [early, early, late]


@pytest.mark.parametrize("digits", ["2401311846", "240105120000", "2401311846001200", "93000"])
def test_digits_that_give_a_far_future_are_no_time(read, digits):
    result = read(tickets(f"a,p,A,B,{digits}", "b,p,A,B,202401311846", "c,p,A,B,1706726760"))
    assert (result.rejected, set(result.column("departed_at"))) == (
        [(2, "departed_at")],
        {datetime(2024, 1, 31, 18, 46)},
    )


def test_a_formula_without_a_result_is_not_an_empty_cell_and_a_hidden_sheet_is_named(read):
    rows = [[*HEADER, "status", "Remarks"], [*TRIP, '=IF(1,"refunded","valid")'], ["b", *TRIP[1:], None, "=1+1"]]
    book, content = openpyxl.load_workbook(io.BytesIO(workbook(rows, [HEADER, ["c", *TRIP[1:]]]))), io.BytesIO()
    book.worksheets[1].sheet_state = "hidden"
    book.save(content)
    result = read(content.getvalue())
    assert (result.column("ticket_id"), result.rejected) == (["b", "c"], [(2, None)])
    assert "hidden sheet" in "".join(result.findings.notes)


@pytest.mark.parametrize(
    "footer", ["Exported on 2024-01-31", "Total: 1", "total ", "1 rows selected", "(2 rows)", "Source: ADIF"]
)
def test_a_footer_is_no_station(read, footer):
    rows = [["station_id", "city"], ["Heathrow Terminal 5", "London"], ["Frankfurt am Main", ""], [footer, ""]]
    result = read(csv_of(rows), "stations")
    assert (len(result.rows), result.rejected) == (2, [(4, None)])


def test_a_second_header_is_known_in_another_spelling(read):
    assert read("station_id,name,city\n1,a,b\nStation ID, Name, City\n", "stations").rejected == [(3, None)]
    with pytest.raises(FileRefusedError, match="line 3 is a second header"):
        read("station_id,name,city\n1,a,b\nStation ID,City,Name\n", "stations")


def test_a_shared_date_without_a_time_of_day_is_no_midnight(read):
    content = csv_of([[*HEADER[:4], "Date", "Dep", "Arr"], [*TRIP, "18:46", ""], [*TRIP, "", "19:00"]])
    result = read(content, columns={"departed_at": "Date + Dep", "arrived_at": "Date + Arr"})
    assert (result.column("arrived_at"), result.rejected) == ([None], [(3, "departed_at")])


def test_a_placeholder_is_no_order_and_a_dash_no_station(read):
    lines = [f"a,p,NA,None,2020-01-01,{order}" for order in ("-", "NA", "None", "0")]
    result = read(tickets(*lines, "a,p,-,B,2020-01-01,7", extra=",order_id"))
    assert (result.column("order_id"), result.rejected) == ([None, None, None, "0"], [(6, "origin_station_id")])
