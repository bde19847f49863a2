"""The three rungs, each a calibrated forecast that can give its reasons."""

from typing import Any, Self, cast

import numpy as np
from scipy.special import softmax

from railhouse.equipment.detection import Detector
from railhouse.equipment.fleet import FleetExamples
from railhouse.equipment.precursors import PrecursorTrees
from railhouse.equipment.sizes import Sizes
from railhouse.equipment.wording import past_faults, sentence, signal_reasons
from railhouse.learning.calibration import Calibrated
from railhouse.learning.classifiers import Logistic
from railhouse.learning.examples import Examples
from railhouse.learning.task import Array

NO_SIGN = "No signal stands out."


def _forecasts(logits: Array) -> Array:
    chances = softmax(logits, axis=1)
    return np.column_stack([chances, chances.argmax(axis=1)])


class FaultedRecently:
    def __init__(self) -> None:
        self.curve_ = Logistic(["days"], classes=2)

    def fit(self, examples: FleetExamples, labels: Array) -> Self:
        self.curve_.fit(self._inputs(examples), labels)
        return self

    def forecast(self, examples: FleetExamples) -> Array:
        return _forecasts(self.curve_.decision_function(self._inputs(examples)))

    def reasons(self, examples: FleetExamples) -> list[str]:
        return [sentence([said], "It has not had this fault lately.") for said in past_faults(examples)]

    @staticmethod
    def _inputs(examples: FleetExamples) -> Examples:
        return examples.with_columns({"days": np.fmin(examples.columns["days_since_fault"], 365)})


class DetectorAsForecast:
    """The paper predicts with its detector. A curve turns that into the chance of an episode in the next days."""

    def __init__(self, sizes: Sizes, seed: int) -> None:
        self.detector_, self.curve_ = Detector(sizes, seed), Logistic(["alarm"], classes=2)

    def fit(self, examples: FleetExamples, labels: Array) -> Self:
        self.detector_.fit(examples)
        self.curve_.fit(self._inputs(examples), labels)
        return self

    def forecast(self, examples: FleetExamples) -> Array:
        return _forecasts(self.curve_.decision_function(self._inputs(examples)))

    def reasons(self, examples: FleetExamples) -> list[str]:
        return [
            sentence([f"{examples.fleet.name_of(key)} is most like this fault's records"] if key else [], NO_SIGN)
            for key in self.detector_.alarms(examples)[1]
        ]

    def findings(self) -> list[dict[str, Any]]:
        return self.detector_.found

    def _inputs(self, examples: FleetExamples) -> Examples:
        # The curve takes the logarithm of its input again.
        margins = self.detector_.alarms(examples)[0]
        return examples.with_columns({"alarm": np.sign(margins) * np.expm1(np.abs(margins).clip(0, 30))})


class Precursors(Calibrated):
    def __init__(self, horizon_days: int, seed: int) -> None:
        super().__init__(lambda: PrecursorTrees(horizon_days, seed))

    def fit(self, examples: Examples, labels: Array) -> Self:
        super().fit(examples, labels)
        self.found = cast(PrecursorTrees, self.classifier_).importances(cast(FleetExamples, examples))
        return self

    def reasons(self, examples: FleetExamples) -> list[str]:
        reasons = np.full(len(examples), "", object)
        for fault_type, rows in examples.by_type().items():
            own = examples[rows]
            signals = signal_reasons(own, cast(PrecursorTrees, self.classifier_).effects(own, fault_type))
            reasons[rows] = [
                sentence([*said, past], NO_SIGN) for said, past in zip(signals, past_faults(own), strict=True)
            ]
        return list(reasons)

    def findings(self) -> list[dict[str, Any]]:
        return self.found
