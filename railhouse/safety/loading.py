"""Runs from the warehouse, as recordings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa

from railhouse.learning.warehouse import Warehouse, groups_of
from railhouse.safety.recordings import GEOMETRY, MEASURES, Recording, Samples, Survey

PIECE_M = 2000
BATCH_SAMPLES = 100_000
# The share of samples, with measures and without, that a channel must be in to be learned from.
COMMON = 0.8


def batches_of(runs: Sequence[dict[str, Any]]) -> Iterator[list[dict[str, Any]]]:
    batch, samples = [], 0
    for run in runs:
        batch.append(run)
        if (samples := samples + run["samples"]) >= BATCH_SAMPLES:
            yield batch
            batch, samples = [], 0
    if batch:
        yield batch


def recordings(
    warehouse: Warehouse, responses: Any, runs: Sequence[dict[str, Any]]
) -> Iterator[tuple[dict[str, Any], Recording, pa.Table]]:
    """Each of those runs with its rows of `responses`, in the order of travel."""
    by_id, columns = {run["run_id"]: run for run in runs}, _channel_columns(warehouse)
    geometry = warehouse.table("geometry")
    geometry = geometry.filter(geometry.run_id.isin(list(by_id))).select("run_id", "chainage_m", *GEOMETRY)
    surveyed = dict(groups_of(warehouse.fetch(geometry.order_by("run_id")), "run_id"))
    rows = responses.filter(responses.run_id.isin(list(by_id)))
    rows = rows.select("run_id", "chainage_m", "speed_mps", *MEASURES, *columns.values())
    for run_id, own in groups_of(warehouse.fetch(rows.order_by("run_id", "chainage_m")), "run_id"):
        is_down = by_id[run_id]["direction"] == "down"
        own = own.take(np.arange(len(own))[::-1]) if is_down else own
        survey = {name: surveyed[run_id][name].to_numpy() for name in ("chainage_m", *GEOMETRY) if run_id in surveyed}
        recording = Recording(
            positions=own["chainage_m"].to_numpy() * (-1 if is_down else 1),
            speeds=own["speed_mps"].to_numpy(),
            channels={name: own[column].to_numpy() for name, column in columns.items()},
            survey=Survey(survey, is_down),
        )
        yield by_id[run_id], recording, own


def measured_samples(warehouse: Warehouse, most_samples: int, horizon_m: float) -> Samples:
    """Whole pieces of the measured runs, in their seeded order, until there are enough."""
    pieces = sorted(warehouse.rows("pieces"), key=lambda piece: piece["draw"])
    before = np.cumsum([0, *(piece["samples"] for piece in pieces)])
    last_draw = pieces[min(len(pieces), int(np.searchsorted(before, most_samples))) - 1]["draw"]
    chosen = {piece["run_id"] for piece in pieces if piece["draw"] <= last_draw}
    responses, drawn = warehouse.table("responses"), warehouse.table("pieces")
    drawn = drawn.filter(drawn.draw <= last_draw)
    responses = responses.semi_join(drawn, ["run_id", (responses.chainage_m / PIECE_M).floor() == drawn.piece])
    runs = warehouse.rows("runs")
    found = list(recordings(warehouse, responses, [run for run in runs if run["run_id"] in chosen]))
    measured = [
        (recording, np.column_stack([rows[name].to_numpy() for name in MEASURES])) for _, recording, rows in found
    ]
    samples = Samples.of(measured, _usable_channels(warehouse), horizon_m)
    days = np.array([run["known_on"] for run, _, _ in found], "datetime64[D]")
    service = [run for run in runs if run["step_m"] and not run["measured_samples"]]
    samples = samples.with_columns({"cut_off_date": days[samples.columns["recording"]]})
    if not service:
        return samples
    step, uneven = np.median([(run["step_m"], run["has_uneven_steps"]) for run in service], axis=0)
    return replace(samples, service_step=float(step), is_service_uneven=bool(uneven))


def _channel_columns(warehouse: Warehouse) -> dict[str, str]:
    channels = sorted(warehouse.rows("channels"), key=lambda channel: channel["channel"])
    return {channel["channel"]: f"number_{channel['signal_key']}" for channel in channels}


def _usable_channels(warehouse: Warehouse) -> list[str]:
    """An instrumented vehicle often has sensors that those in service lack. They would be no use to learn from."""
    measured = [channel for channel in warehouse.rows("channels") if (channel["measured_share"] or 0) >= COMMON]
    shared = [channel for channel in measured if channel["service_share"] is None or channel["service_share"] >= 0.5]
    return sorted(channel["channel"] for channel in shared or measured)
