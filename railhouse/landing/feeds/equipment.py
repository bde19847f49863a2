"""The equipment domain's feeds."""

from railhouse.landing.card_names import CARD_NAMES
from railhouse.landing.declarations import Column, Feed, Kind

NO_FAULT = (
    "0",
    "00",
    "000",
    "0000",
    "0x0",
    "0x00",
    "0x0000",
    "normal",
    "none",
    "no",
    "no fault",
    "ok",
    "false",
    "na",
    "-",
    "--",
    "正常",
    "无",
)

EQUIPMENT_LOGS = Feed(
    "equipment_logs",
    "equipment",
    "One row for each instant that a train's recorder logged. Every other column is a signal, numeric or coded, "
    "except those that name a person.",
    (
        Column("recorded_at", Kind.TIME, "When it was logged.", is_required=True, is_in_order=True),
        Column("train_id", Kind.ID, "Else from the file's name, train-cab-date-time.", is_required=True),
        Column("cab", Kind.ID, "Which end of the train. Else from the file's name."),
        Column("channel", Kind.ID, "Which of the redundant systems."),
        Column("fault_type", Kind.ID, "Empty, 0, OK or normal when there is no fault.", blanks=NO_FAULT),
    ),
    has_signals=True,
    file_names=CARD_NAMES,
)

WORK_ORDERS = Feed(
    "work_orders",
    "equipment",
    "One row for each repair or inspection of a train's equipment.",
    (
        Column("train_id", Kind.ID, "As the logs give it.", is_required=True),
        Column("opened_at", Kind.TIME, "When the order was raised.", is_required=True),
        Column("closed_at", Kind.TIME, "When the work was finished. Empty while it is open."),
        Column("fault_type", Kind.ID, "The fault that it was for. Empty for general work.", blanks=NO_FAULT),
    ),
)

SIGNAL_RANGES = Feed(
    "signal_ranges",
    "equipment",
    "One row for each signal whose values are checked. It replaces any range that Railhouse ships.",
    (
        Column("signal", Kind.TEXT, "Its header in the logs.", is_required=True),
        Column("lowest", Kind.NUMBER, "The lowest value that makes sense. A bound makes the signal numeric."),
        Column("highest", Kind.NUMBER, "The highest."),
        Column("codes", Kind.TEXT, "Or the valid codes, with spaces or commas between them. These make it coded."),
        Column("default_value", Kind.ID, "What replaces a bad value. If empty, the day's most common value does."),
    ),
)

FEEDS = (EQUIPMENT_LOGS, WORK_ORDERS, SIGNAL_RANGES)
