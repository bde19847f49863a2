"""What the dbt Python model calls to align each line's surveys, oldest first."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import numpy as np
import pyarrow as pa

from railhouse.learning.engine import By
from railhouse.learning.warehouse import Warehouse

BANDED = ("level_mm", "alignment_mm")
MEASURES = (*BANDED, "cross_level_mm", "gauge_mm", "curvature_per_km", "cant_mm")
_ALIGNED = pa.schema(
    {"line_id": pa.string(), "measured_on": pa.date32()}
    | dict.fromkeys(
        ["recorded_chainage_m", *MEASURES, "chainage_m", "correlation", *(f"band_{name}" for name in BANDED)],
        pa.float64(),
    )
)


def aligned_surveys(warehouse: Warehouse) -> Any:
    def split(by: By) -> dict[str, Any]:
        return {name: by(warehouse.table(name), "line_id") for name in ("surveys", "samples")} | {
            "period": warehouse.table("period")
        }

    return warehouse.in_pieces(_aligned, split, _ALIGNED, "aligned_surveys")


def _aligned(warehouse: Warehouse) -> Iterator[pa.Table]:
    as_of = warehouse.row("period")["as_of_date"]
    surveys = sorted(
        (survey["line_id"], survey["measured_on"])
        for survey in warehouse.rows("surveys")
        if not survey["is_dated"] or (as_of and survey["measured_on"] <= as_of)
    )
    for line_id, own in groupby(surveys, lambda survey: survey[0]):
        from railhouse.track.surveys import REACH_M, STEP_M, displacement, short_waves

        samples = warehouse.table("samples")
        samples = samples.filter(samples.line_id == line_id)
        blocks = warehouse.fetch(
            samples.group_by(km=(samples.chainage_m / 1000).floor()).aggregate(rows=samples.count())
        )
        # One mistyped chainage must not stretch the grid over thousands of kilometres.
        kms = blocks["km"].to_numpy()[blocks["rows"].to_numpy() >= min(20, blocks["rows"].to_numpy().max())]
        grid = np.arange(1000 * kms.min() - REACH_M, 1000 * (kms.max() + 1) + REACH_M, STEP_M)
        # Each place as the latest survey to cover it found it.
        references = np.full((len(BANDED), len(grid)), np.nan)
        for _, day in own:
            survey = samples.filter(samples.measured_on == day).select(
                "line_id", "measured_on", "chainage_m", *MEASURES
            )
            rows = warehouse.fetch(survey.order_by("chainage_m"))
            chainage = rows["chainage_m"].to_numpy()
            bands = np.array([short_waves(grid, chainage, rows[name].to_numpy()) for name in BANDED])
            guide = int((~np.isnan(bands + references)).sum(axis=1).argmax())
            shift, correlation = displacement(grid, bands[guide], references[guide])
            moved = np.array([np.interp(grid, grid + shift, band) for band in bands])
            references = np.where(np.isnan(moved), references, moved)
            added = [chainage + np.interp(chainage, grid, shift), np.full(len(rows), correlation or np.nan)]
            added += [np.interp(chainage, grid, band) for band in bands]
            yield pa.table([*rows.columns, *(pa.array(column, from_pandas=True) for column in added)], _ALIGNED.names)
