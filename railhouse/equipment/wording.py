"""Reasons, in a fitter's words."""

from collections.abc import Mapping

import numpy as np

from railhouse.equipment.fleet import FleetExamples
from railhouse.equipment.windows import Measure
from railhouse.learning.task import Array

# In log-odds. Less is no reason.
NOTICEABLE = 0.15
RECENT_DAYS = 30
_SUBJECTS = {
    "mean": "{signal}",
    "spread": "the scatter of {signal}",
    "lowest": "the day's lowest {signal}",
    "highest": "the day's highest {signal}",
    "gaps": "the share of {signal} that is missing or bad",
    "code": "the share of code {code} in {signal}",
}


def past_faults(examples: FleetExamples) -> list[str]:
    return [
        "" if not days <= RECENT_DAYS else f"it had this fault {'that day' if days == 0 else f'{days:.0f} d before'}"
        for days in examples.columns["days_since_fault"].tolist()
    ]


def signal_reasons(examples: FleetExamples, effects: Mapping[tuple[Measure, bool], Array]) -> list[list[str]]:
    """For each example, the two signals that raise its risk most."""
    if not effects:
        return [[] for _ in range(len(examples))]
    keys, sizes = list(effects), np.column_stack(list(effects.values()))
    views = examples.fleet.views([measure for measure, _ in keys])
    reasons = []
    for day, size in zip(examples.train_days, sizes, strict=True):
        said: dict[str, str] = {}
        for at in np.argsort(-size, kind="stable")[: np.count_nonzero(size >= NOTICEABLE)]:
            measure, is_level = keys[at]
            said.setdefault(measure.signal_key, _described(examples, measure, views[at][day], is_level))
        # The first measure is the type's strongest sign, and silence there is not health.
        if not said and np.isnan(views[0][day]).all():
            said[""] = f"{examples.fleet.name_of(keys[0][0].signal_key)}, its main warning sign, was not logged"
        reasons.append(list(said.values())[:2])
    return reasons


def _described(examples: FleetExamples, measure: Measure, view: Array, is_level: bool) -> str:
    subject = _SUBJECTS[measure.statistic].format(signal=examples.fleet.name_of(measure.signal_key), code=measure.code)
    shifts, level = np.nan_to_num(view[:-1]), view[-1]
    if is_level or not shifts.any():
        return (
            f"{subject} was not logged"
            if np.isnan(level)
            else f"{subject} is {level:{'.0%' if measure.is_rate else '.4g'}}"
        )
    shift = shifts[np.abs(shifts).argmax()]
    return f"{subject} is {abs(shift):.1f} deviations {'above' if shift > 0 else 'below'} that cab's usual"


def sentence(parts: list[str], otherwise: str) -> str:
    """It starts with a word of ours, so that a signal's name never starts a cell."""
    return f"Seen: {'; '.join(said)}." if (said := list(filter(None, parts))) else otherwise
