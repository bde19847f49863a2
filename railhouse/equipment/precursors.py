"""Our forecast. Each fault type has its own warning signals, and all types share what a warning means."""

from collections import defaultdict
from typing import Any, Self

import numpy as np
import xgboost
from scipy.special import logit

from railhouse.equipment.fleet import FleetExamples
from railhouse.equipment.screening import SHIFTS, Choice, screen
from railhouse.equipment.windows import VIEWS, Measure
from railhouse.learning.classifiers import loaded_trees, stored_trees
from railhouse.learning.persistence import packed, unpacked
from railhouse.learning.task import Array

HISTORY = ("days_since_fault", "days_since_any_fault", "faults_180")
TREES = {
    "objective": "binary:logistic",
    "eta": 0.05,
    "min_child_weight": 2,
    "subsample": 0.7,
    "colsample_bynode": 0.6,
    "max_delta_step": 2,
    "lambda": 10,
}
WARNING_COLUMNS = SHIFTS + 1


class Warnings:
    """Turns examples of any type into the same few columns: the type's warning, its rate, and past faults."""

    def __init__(self, horizon_days: int) -> None:
        self.horizon_days = horizon_days

    def fit(self, examples: FleetExamples, labels: Array) -> Self:
        choices = screen(examples, labels, self.horizon_days)
        rates = {name: float((labels[rows].sum() + 1) / (len(rows) + 1)) for name, rows in examples.by_type().items()}
        self.types_ = packed({name: {"rate": rates[name], **vars(choice)} for name, choice in choices.items()})
        return self

    def choices(self) -> dict[str, Choice]:
        return {
            fault_type: Choice(
                [(Measure(*measure), weight) for measure, weight in stored["warning"]],
                [(Measure(*measure), view, sign, usual) for measure, view, sign, usual in stored["inputs"]],
            )
            for fault_type, stored in unpacked(self.types_).items()
        }

    def transform(self, examples: FleetExamples) -> Array:
        """A type that was not yet seen in training has no warning, and the lowest rate."""
        choices, rates = self.choices(), {name: stored["rate"] for name, stored in unpacked(self.types_).items()}
        examples.fleet.views([measure for choice in choices.values() for measure in choice.measures])
        shifts, rate = np.zeros((len(examples), SHIFTS)), np.full(len(examples), min(rates.values()))
        for fault_type, rows in examples.by_type().items():
            if fault_type in choices:
                shifts[rows], rate[rows] = terms_of(examples[rows], choices[fault_type]).sum(axis=0), rates[fault_type]
        history = np.nan_to_num(examples.matrix(HISTORY), nan=np.inf).clip(0, 30)
        return np.column_stack([shifts, shifts[:, 0] - shifts[:, -1], rate, history])


def terms_of(examples: FleetExamples, choice: Choice) -> Array:
    """Each measure's part in the warning, as [measures, examples, shifts]."""
    views = examples.fleet.views([measure for measure, _ in choice.warning])
    terms = [
        weight * np.nan_to_num(view[examples.train_days, :SHIFTS]).clip(-6, 6)
        for view, (_, weight) in zip(views, choice.warning, strict=True)
    ]
    return np.reshape(terms, (len(terms), len(examples), SHIFTS))


def inputs_of(examples: FleetExamples, choice: Choice) -> Array:
    """A signal that is no longer logged counts as usual, and not as zero."""
    views = examples.fleet.views([measure for measure, *_ in choice.inputs])
    return np.column_stack(
        [
            sign * np.nan_to_num(each[examples.train_days, view], nan=usual)
            for each, (_, view, sign, usual) in zip(views, choice.inputs, strict=True)
        ]
    )


class PrecursorTrees:
    """Trees on the warnings of all types together, and then a few for each type on its own views and levels."""

    def __init__(self, horizon_days: int, seed: int) -> None:
        self.seed = seed
        self.warnings_ = Warnings(horizon_days)
        self.own_: dict[str, Array] = {}

    def fit(self, examples: FleetExamples, labels: Array) -> Self:
        shared = self.warnings_.fit(examples, labels).transform(examples)
        rising = (1,) * (WARNING_COLUMNS + 1) + (0,) * (len(HISTORY) - 1) + (1,)
        prior = logit((labels.sum() + 1) / (len(labels) + 2))
        self.prior_ = np.array([prior])
        self.shared_ = self._grown(shared, labels, np.full(len(labels), prior), rising, depth=3, rounds=100)
        margins, rows_of = self._margins(self.shared_, shared, np.full(len(labels), prior)), examples.by_type()
        for fault_type, choice in self.warnings_.choices().items():
            if choice.inputs:
                rows, rising = rows_of[fault_type], (1,) * len(choice.inputs)
                inputs = inputs_of(examples[rows], choice)
                self.own_[fault_type] = self._grown(inputs, labels[rows], margins[rows], rising, depth=2, rounds=30)
        return self

    def _grown(
        self, inputs: Array, labels: Array, start: Array, rising: tuple[int, ...], depth: int, rounds: int
    ) -> Array:
        parameters = TREES | {"max_depth": depth, "monotone_constraints": rising, "seed": self.seed}
        return stored_trees(xgboost.train(parameters, xgboost.DMatrix(inputs, labels, base_margin=start), rounds))

    @staticmethod
    def _margins(trees: Array, inputs: Array, start: Array) -> Array:
        return np.asarray(loaded_trees(trees).inplace_predict(inputs, predict_type="margin", base_margin=start))

    def decision_function(self, examples: FleetExamples) -> Array:
        margins = self._margins(self.shared_, self.warnings_.transform(examples), self.prior_.repeat(len(examples)))
        choices = self.warnings_.choices()
        for fault_type, rows in examples.by_type().items():
            if fault_type in self.own_:
                inputs = inputs_of(examples[rows], choices[fault_type])
                margins[rows] = self._margins(self.own_[fault_type], inputs, margins[rows])
        return np.column_stack([np.zeros(len(margins)), margins])

    def effects(self, examples: FleetExamples, fault_type: str) -> dict[tuple[Measure, bool], Array]:
        """For examples of one type, what each measure's shift, or its level, adds to the log-odds."""
        choice = self.warnings_.choices().get(fault_type, Choice([], []))
        of_warning = _contributions(self.shared_, self.warnings_.transform(examples))[:, :WARNING_COLUMNS].sum(axis=1)
        terms = terms_of(examples, choice).mean(axis=2).clip(0)
        effects = {
            (measure, False): of_warning * term / (terms.sum(axis=0) + 1e-9)
            for (measure, _), term in zip(choice.warning, terms, strict=True)
        }
        if choice.inputs:
            own = _contributions(self.own_[fault_type], inputs_of(examples, choice)).T
            for (measure, view, *_), effect in zip(choice.inputs, own, strict=True):
                key = (measure, VIEWS[view] == "level")
                effects[key] = effects.get(key, 0) + effect
        return effects

    def importances(self, examples: FleetExamples) -> list[dict[str, Any]]:
        """Each signal's share of what raised the risk on the days before faults."""
        rows = []
        before_faults = examples[examples.labels == 1]
        for fault_type, own in before_faults.by_type().items():
            totals = defaultdict[str, float](float)
            for (measure, _), effect in self.effects(before_faults[own], fault_type).items():
                totals[examples.fleet.name_of(measure.signal_key)] += float(effect.clip(0).sum())
            rows += [
                {"fault_type": fault_type, "signal": signal, "importance": total / sum(totals.values())}
                for signal, total in totals.items()
                if total
            ]
        return rows


def _contributions(trees: Array, inputs: Array) -> Array:
    return np.asarray(loaded_trees(trees).predict(xgboost.DMatrix(inputs), pred_contribs=True)[:, :-1])
