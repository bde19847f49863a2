"""The runs of one section and stop pattern, each resampled at the same points.

They are `Examples`, with profiles, `tonnage_t`, a `label` that is only ever scored against, the `mode_count` for
methods that must be told, and `earlier_mode` and `is_old` from the model that is being replaced.
"""

import numpy as np

from railhouse.learning.examples import Examples

NO_MODE = NO_LABEL = -1
# Columns of `int_profiles`. Here each is [runs, points], and NaN is not recorded.
IN_GPS = ("speed_mps", "acceleration", "seconds", "has_usual_stop")
NOT_IN_GPS = ("notch", "power", "brake", "coasting_share", "notch_range", "has_unusual_signal")


def told(runs: Examples, mode_count: int) -> Examples:
    return runs.with_columns({"mode_count": np.full(len(runs), mode_count)})


def as_gps(runs: Examples) -> Examples:
    return runs.with_columns({name: np.full(runs.columns[name].shape, np.nan) for name in (*NOT_IN_GPS, "tonnage_t")})
