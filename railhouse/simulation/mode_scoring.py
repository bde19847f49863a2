"""The modes that a warehouse published, against those that were planted."""

from dataclasses import dataclass

import duckdb
import numpy as np
import pyarrow as pa
from sklearn.metrics import adjusted_rand_score
from sklearn.metrics.cluster import contingency_matrix

FOUND_F1 = 0.7


@dataclass(frozen=True)
class Recovery:
    # Freak runs are one class, and runs without a mode one cluster.
    ari: float
    modes: int
    # The planted modes that no mode matches with that F1.
    missed: list[str]
    freaks_unassigned: float
    others_unassigned: float


def recovery(warehouse: duckdb.DuckDBPyConnection, truth: pa.Table) -> Recovery:
    """For a workspace in UTC, and the runs of one section."""
    warehouse.register("truth", truth.set_column(2, "recorded_at", truth["recorded_at"].cast(pa.timestamp("s"))))
    query = """
        select truth.label, coalesce(runs.mode_id, '') from truth join driving.fct_section_runs as runs
        on truth.vehicle_id = runs.vehicle_id and truth.recorded_at between runs.started_at_utc and runs.ended_at
    """
    labels, modes = np.array(warehouse.sql(query).fetchall()).T
    counts, is_freak = contingency_matrix(labels, modes), labels == "freak"
    best = (2 * counts / (counts.sum(axis=0) + counts.sum(axis=1, keepdims=True))).max(axis=1)
    return Recovery(
        ari=adjusted_rand_score(labels, modes),
        modes=len(set(modes) - {""}),
        missed=[str(label) for label in np.unique(labels)[best < FOUND_F1] if label != "freak"],
        freaks_unassigned=float(np.mean(modes[is_freak] == "")),
        others_unassigned=float(np.mean(modes[~is_freak] == "")),
    )
