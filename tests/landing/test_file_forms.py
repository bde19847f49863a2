"""A file gives the same rows however it was saved."""

import csv
import gzip
import io
import zipfile
from datetime import UTC, datetime
from decimal import Decimal

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import TICKET_HEADER, csv_of, tickets, workbook, zipped

from railhouse.errors import FileRefusedError
from railhouse.landing import limits
from railhouse.landing.readers import delimited

ROWS = [
    ["ticket_id", "passenger_id", "origin_station_id", "destination_station_id", "departed_at", "fare", "channel"],
    ["001", "007", "Köln", "Besançon", "2020-01-19 18:46:00", "1234.5", "web, mobile"],
    ["002", "7", "Besançon", "Köln", "2020-02-12 10:46:00", "12", ""],
]
CLEAN = csv_of(ROWS)
HEADER, *BODY = ROWS


def parquet(columns):
    content = io.BytesIO()
    pq.write_table(pa.table(columns), content)
    return content.getvalue()


TYPED_BODY = [[*row[:4], datetime.fromisoformat(row[4]), float(row[5]), row[6] or None] for row in BODY]
FORMS = {
    "semicolons": csv_of(ROWS, ";"),
    "tabs": csv_of(ROWS, "\t"),
    "bars": csv_of(ROWS, "|"),
    "quoted": csv_of(ROWS, quoting=csv.QUOTE_ALL),
    "quoted with spaces": csv_of(ROWS, quoting=csv.QUOTE_ALL).replace('","', '", "'),
    "crlf": csv_of(ROWS, lineterminator="\r\n"),
    "cr": csv_of(ROWS, lineterminator="\r"),
    "doubled line ends": csv_of(ROWS, lineterminator="\r\r\n"),
    "no last line end": CLEAN.rstrip(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without bom": CLEAN.encode("utf-16-be"),
    "latin-1": CLEAN.encode("latin-1"),
    "separate accents": CLEAN.replace("ö", "o\u0308"),
    "header words": csv_of([[f" {name.replace('_', ' ').title()} " for name in HEADER], *BODY]),
    "titles": "sep=;\nTickets, January; all\n\n" + csv_of(ROWS, ";"),
    "empty rows": csv_of([HEADER, [], BODY[0], [""] * 7, ["  "], BODY[1], [""] * 7]),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "other columns and order": csv_of([[*row[::-1], "remark"] for row in ROWS]),
    "decimal comma": csv_of(ROWS, ";").replace("1234.5", "1.234,50 €"),
    "lone euro sign": csv_of([["Fares in €"], HEADER, *BODY]).encode("cp1252"),
    "rows end in separators": CLEAN.replace("\n", ",\n").replace(",\n", "\n", 1),
    "spreadsheet ids": CLEAN.replace("007", '="007"').replace(",7,", ",7.0,"),
    "gzip": gzip.compress(CLEAN.encode()),
    "zip": zipped({"a.csv": csv_of(ROWS[:2]), "b.csv": csv_of([HEADER, BODY[1]], ";"), "__MACOSX/._a.csv": b"\0"}),
    "xlsx": workbook([["Notes"]], [["Tickets"], [], *([None, *row] for row in [HEADER, *TYPED_BODY])]),
    "xlsx in zip": zipped({"book": workbook([HEADER, *TYPED_BODY])}),
    "parquet": parquet(dict(zip(HEADER, map(list, zip(*TYPED_BODY, strict=True)), strict=True))),
    "parquet of text": parquet({name: pa.array(cells).dictionary_encode() for name, *cells in zip(*ROWS, strict=True)}),
}


def test_a_clean_file_gives_its_values(read):
    first, second = read(CLEAN).rows
    assert (first["ticket_id"], first["passenger_id"], second["passenger_id"]) == ("001", "007", "7")
    assert (first["origin_station_id"], first["departed_at"]) == ("Köln", datetime(2020, 1, 19, 18, 46))
    assert (first["fare"], first["channel"], second["channel"]) == (Decimal("1234.5"), "web, mobile", None)


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_rows(read, form):
    result = read(FORMS[form])
    assert (result.rows, result.rejections) == (read(CLEAN).rows, [])


@pytest.mark.parametrize(("name", "encoding"), [("杭州东", "gbk"), ("Zürich", "cp1252"), ("杭州东", "utf-8")])
def test_an_encoding_is_found_from_one_word_deep_in_a_file(read, name, encoding):
    content = "station_id,name\n" + "1,plain name of a station\n" * 60_000 + f"2,{name}\n"
    assert read(content.encode(encoding), "stations").rows[-1]["name"] == name


def test_the_encoding_setting_adds_to_unicode(read):
    for encoding in ("cp1251", "utf-8"):
        assert read("station_id\nМосква\n".encode(encoding), "stations", encoding="cp1251").column("station_id") == [
            "Москва"
        ]


def test_a_workbook_keeps_shown_zeros_and_rejects_what_it_has_rounded(read):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in (
        HEADER[:6],
        [1, 7, 1, 2, 43849.75, 1.234],
        [2, 110101199003071234, 1, 2, 43849],
        [3, 1, 1, 2, 43849, "#DIV/0!"],
    ):
        book.active.append(row)
    book.active["B2"].number_format = "000"
    book.save(content)
    result = read(content.getvalue(), decimal_mark=",")
    assert [(row["passenger_id"], row["departed_at"], row["fare"]) for row in result.rows] == [
        ("007", datetime(2020, 1, 19, 18), Decimal("1.234"))
    ]
    assert result.rejected == [(3, "passenger_id"), (4, "fare")]


def test_parquet_types_are_converted_not_guessed(read):
    columns = {
        "ticket_id": [1],
        "passenger_id": [12345678901.0],
        "origin_station_id": [1],
        "destination_station_id": [2],
        "departed_at": [datetime(2020, 1, 1, 8)],
        "arrived_at": [datetime(2020, 1, 1, 8, tzinfo=UTC)],
        "booked_at": [1577836800],
        "fare": pa.array([12.3], pa.float32()),
        "distance_km": [float("nan")],
        "is_points_redemption": [1],
    }
    (row,) = read(parquet(columns), timezone="Asia/Shanghai").rows
    assert [row[name] for name in columns][1:] == [
        *("12345678901", "1", "2", datetime(2020, 1, 1), datetime(2020, 1, 1, 8), datetime(2020, 1, 1)),
        *(Decimal("12.3"), None, True),
    ]


def test_bad_rows_are_set_aside_with_their_true_lines(read):
    content = "Title\n" + tickets(
        'a,p,1,2,2020-01-01,"two\nlines"',
        "",
        "b,p,1",
        "c,,1,2,2020-01-01,",
        "d,p,1,2,soon,",
        'e,p,1,2,2020-01-01,"stray',
        "f,p,1,2,2020-01-01,",
        "g,p,1,2,2020-01-01,web,surplus",
        TICKET_HEADER + ",channel",
        'h,p,1,2,2020-01-01,5" disk"',
        extra=",channel",
    )
    result = read(content)
    assert result.column("ticket_id") == ["a", "f", "h"]
    assert result.rows[0]["channel"] == "two\nlines"
    assert result.rejected == [(6, None), (7, "passenger_id"), (8, "departed_at"), (9, None), (11, None), (12, None)]


def test_two_stray_quotes_do_not_swallow_the_rows_between(read):
    result = read('station_id,name\n1,"Left\n2,Middle\n3,Right"\n', "stations")
    assert (result.column("station_id"), result.rejected) == (["2", "3"], [(2, None)])


@given(
    names=st.lists(st.text('ab ;"é\n', max_size=8).map(str.strip), min_size=1, max_size=20),
    block=st.integers(1, 60),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_any_text_survives_wherever_blocks_are_cut(read, names, block, quoting):
    content = csv_of(
        [["station_id", "name", "city"], *([n, name, "x"] for n, name in enumerate(names))], quoting=quoting
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(delimited, "BLOCK_CHARACTERS", block)
        patch.setattr(limits, "HEADER_SEARCH_ROWS", 1)
        result = read(content + "cut\n", "stations")
    assert result.column("name") == [name or None for name in names]
    assert result.rejected == [(content.count("\n") + 1, None)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (CLEAN.replace("passenger_id", "pasenger"), "passenger_id .closest header: 'pasenger'"),
        (CLEAN.replace("fare", "Ticket ID").replace("ticket_id", "TICKET_ID"), "appears 2 times"),
        (gzip.compress(CLEAN.encode())[:-12], "damaged"),
        (FORMS["xlsx"][:-50], "damaged"),
        (FORMS["parquet"][:-50], "damaged"),
        (bytes(range(256)) * 9, "not CSV text"),
        (b"\xd0\xcf\x11\xe0 old workbook", "save it as xlsx"),
        (CLEAN + csv_of([[HEADER[1], HEADER[0], *HEADER[2:]], BODY[0]]), "line 4 is a second header"),
        (zipped({}), "empty archive"),
        (
            zipped({"a": CLEAN, "b": CLEAN.replace("departed_at", "when")}),
            "in 'b': missing required column departed_at",
        ),
        (CLEAN.encode() + b"3,p,1,2,2020-01-01,1,web\n" * 99_000 + b"\xff\n", "then is not"),
        (CLEAN + "x" * (limits.LINE_BYTES + 1) + "\n", "longer than the limit"),
        (TICKET_HEADER + ",x" * limits.COLUMNS + "\n", "columns, over the limit"),
        (gzip.compress(b"\n" * limits.MIB) * 300, "unpacked size is over the limit"),
        (gzip.compress(gzip.compress(gzip.compress(CLEAN.encode()))), "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 60 else "",
)
def test_a_refusal_names_its_cause(read, content, cause):
    with pytest.raises(FileRefusedError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("feed", "content"),
    [
        ("tickets", "t,smith,a,b,2020-01-01\n"),
        ("tickets", "Passenger ID:,smith\nTicket,From,To,Departure\n"),
        ("passengers", "smith,M,Lyon\n"),
        ("passengers", "Passenger ID,smith4711\nCustomer,Sex\n1,F\n"),
    ],
)
def test_a_row_taken_for_the_header_does_not_show_ids(read, feed, content):
    with pytest.raises(FileRefusedError) as refusal:
        read(content, feed)
    assert "smith" not in str(refusal.value)


def test_settings_map_columns_codes_units_and_rows(read):
    content = "No,Who,From,To,When,State,Miles,Tipo,Channel\n1,p,a,b,2020-01-01,r,10 mi,Rail,x\n2,p,a,b,junk,,,bus,\n"
    result = read(
        content,
        columns={
            "ticket_id": ["Number", "No"],
            "passenger_id": "Who",
            "purchaser_id": "Who",
            "origin_station_id": "From",
            "destination_station_id": "To",
            "departed_at": "When",
            "status": "State",
            "distance_km": "Miles",
        },
        values={"status": {"R": "refunded"}},
        units={"distance_km": "mi"},
        keep={"Tipo": ["rail"]},
        ignore=["Channel"],
        constants={"channel": "web", "passenger_id": "unused"},
    )
    (row,) = result.rows
    assert [row[name] for name in ("ticket_id", "passenger_id", "purchaser_id", "status", "channel")] == [
        "1",
        "p",
        "p",
        "refunded",
        "web",
    ]
    assert row["distance_km"] == pytest.approx(16.09344)
    assert (result.rejections, result.findings.rows_left_out) == ([], 1)


@pytest.mark.parametrize("header", ["staus", "Ticket Status"])
def test_an_unread_header_that_looks_meant_is_pointed_out(read, header):
    (note,) = read(tickets("a,p,1,2,2020-01-01,refunded", extra=f",{header}")).findings.notes
    assert f"'{header}'" in note
    assert "status" in note


def test_a_row_of_totals_is_no_station(read):
    result = read("station_id,latitude\n1,10\n2,20\nTotal,30\n", "stations")
    assert (result.column("station_id"), result.rejected) == (["1", "2"], [(4, None)])


def test_a_sign_that_is_the_only_legacy_character_is_read(read):
    assert read(tickets("a,p,1,2,2020-01-01,12 €", extra=",fare").encode("cp1252")).column("fare") == [12]


def test_an_unquoted_decimal_comma_does_not_shift_a_row(read):
    rows = ["a,p,1,2,2020-01-01,9,300,", "b,p,1,2,2020-01-01,12,50,300,"]
    result = read(tickets(*rows, extra=",fare,distance_km,channel"))
    assert (result.column("ticket_id"), result.rejected) == (["a"], [(3, None)])


def test_a_workbooks_stored_numbers_hold_under_any_mark_and_settle_none_for_its_text(read):
    def fares(*cells, **settings):
        return read(workbook([HEADER[:6], *([*BODY[0][:5], cell] for cell in cells)]), **settings).column("fare")

    assert fares(1.125, -0.5, "1.080", "12,5") == [1.125, -0.5, 1080, 12.5]
    assert fares(1.125, "1.080", decimal_mark=",") == [1.125, 1080]
    for cells in ([28, "1.080"], [12.5, "1.080"]):
        with pytest.raises(FileRefusedError, match=r"fare, as on line 3.*decimal_mark"):
            fares(*cells)


def test_a_workbooks_merged_cells_and_number_codes_hold(read):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.append([*HEADER[:6], "status"])
    for number, status in enumerate(["refunded", None, None]):
        book.active.append([number, "p", 1, 2, "2020-01-01", -1, status])
    book.active.merge_cells("G2:G3")
    book.save(content)
    result = read(content.getvalue(), values={"fare": {"-1": None}})
    assert (result.column("status"), result.column("fare")) == (["refunded", "refunded", None], [None] * 3)


def test_a_workbook_that_its_library_cannot_read_is_refused(read):
    source = zipfile.ZipFile(io.BytesIO(FORMS["xlsx"]))
    odd = {name: source.read(name).replace(b"<sheetPr", b'<sheetPr odd="1"') for name in source.namelist()}
    with pytest.raises(FileRefusedError, match="save it again"):
        read(zipped(odd))


def test_a_legacy_line_does_not_garble_a_utf_8_file(read):
    with pytest.raises(FileRefusedError, match="mixes UTF-8"):
        read("station_id\nMünchen\nKöln\n".encode() + "Zürich\n".encode("cp1252"), "stations")
    assert read("passenger_id,gender\n1,男\n2,女\n".encode("gbk"), "passengers").column("gender") == ["男", "女"]
