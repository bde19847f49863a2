"""The fleet's recorder cards and work orders, as depots hand them in."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from railhouse.simulation import network
from railhouse.simulation.fleet import FAULT_TYPES, Life, live, wandering
from railhouse.simulation.formats import plain_csv
from railhouse.simulation.recorders import NEW_SIGNAL, log

LAST_DAY = np.datetime64("2025-12-28")
LOST_DOWNLOADS = 0.03
RANGES = "signal,lowest,highest,codes,default_value\npsu_supply_v,18,30,,24\naction_mode,,,FS OS SH SB,\n"


def card_files(
    seed: int, trains: int, days: int, instants_a_day: int = 24, days_a_download: tuple[int, int] = (7, 29)
) -> Iterator[tuple[str, bytes]]:
    """Paths within the inbox, and their contents."""
    first_day = LAST_DAY - days + 1
    day_of_year = (first_day + np.arange(days) - np.datetime64("2025-01-01")).astype(np.int64)
    weather = 10 - 9 * np.cos(2 * np.pi * (day_of_year - 15) / 365)
    weather += 3 * wandering(np.random.default_rng([seed, 1, 0]), days, 1)[:, 0]
    orders = []
    for number in range(trains):
        rng, train = np.random.default_rng([seed, 2, number]), network.vehicle_id(number)
        life = live(rng, days)
        orders.append(_work_orders(rng, train, life, first_day))
        firmware_day = rng.integers(days // 2, 2 * days)
        # One train in twenty has not been to a depot lately.
        last_day = days - (min(12, days // 2) if number % 20 == 7 else 0)
        cuts = np.unique(np.minimum(np.cumsum([0, *rng.integers(*days_a_download, days)]), last_day))
        is_lost = (rng.random(len(cuts)) < LOST_DOWNLOADS) & (cuts < cuts[-2])
        for cab in (0, 1):
            rows = log(rng, life, cab, first_day, instants_a_day, weather)
            for (start, end), lost in zip(pairwise(cuts), is_lost, strict=False):
                if not lost:
                    # The card still holds the end of the last download.
                    first = max(0, 2 * instants_a_day * start - 8 * (rng.random() < 0.3))
                    download = rows[first : 2 * instants_a_day * end]
                    download = download if start >= firmware_day else download.drop_columns(NEW_SIGNAL)
                    name = f"{train}-{cab + 1}-{(first_day + end - 1).item():%Y%m%d}-223000"
                    for file, content in _handed_in(rng, name, download):
                        yield f"equipment_logs/{train}/{file}", content
    yield "work_orders/orders.csv", plain_csv(pa.concat_tables(orders))
    yield "signal_ranges/ranges.csv", RANGES.encode()


def _handed_in(rng: np.random.Generator, name: str, rows: pa.Table) -> Iterator[tuple[str, bytes]]:
    spiked = pc.if_else(rng.random(len(rows)) < 0.0005, 655.35, rows["psu_supply_v"])
    content = plain_csv(rows.set_column(rows.column_names.index("psu_supply_v"), "psu_supply_v", spiked))
    mishap = rng.integers(25)
    if mishap == 0:
        content = "车载设备运行记录数据\n".encode("gbk") + content
    elif mishap == 1:
        content = content[: -rng.integers(10, 150)]
    elif mishap == 2:
        name = name.replace("-", "_")
    yield f"{name}.csv", content
    if mishap == 3:
        yield f"{name} - Copy.csv", content


def _work_orders(rng: np.random.Generator, train: str, life: Life, first_day: np.datetime64) -> pa.Table:
    count = len(life.day)
    opened = (first_day + life.day).astype("datetime64[s]") + 3600 * 22 + rng.integers(3600, size=count)
    orders = {
        "train_id": pa.repeat(train, count),
        "opened_at": opened,
        "closed_at": opened + rng.integers(3600, 6 * 3600, count),
        "fault_type": pa.array(FAULT_TYPES).take(life.unit),
    }
    return pa.table(orders).filter(pa.array(rng.random(count) < 0.8, pa.bool_()))
