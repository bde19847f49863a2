"""Our estimate: from geometry and accelerations where they agree, from accelerations where not, and from the
balance of forces where the inputs are incomplete."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from railhouse.learning.task import Array
from railhouse.parallel import in_parallel
from railhouse.safety.balance import Balance
from railhouse.safety.bounds import Margin
from railhouse.safety.expert import Expert, in_chunks, served
from railhouse.safety.inputs import HISTORY, RECENT, Window
from railhouse.safety.lessons import Lessons
from railhouse.safety.series import recent_max, recent_mean, recent_rms

BRIEF, HELD = 6, 20
# A wrong survey disagrees all the time, and a lifting wheel only briefly, so discord counts over this many rows.
LASTING = 240
# How far its logarithm may pass the training's 99.9th percentile before geometry is set aside.
DISCORDANT = 0.2
# Novelty above this is flagged.
UNFAMILIAR = 3
NORMAL_95 = 1.96
# The mean of the members errs less than each, so bounds that cover this share of their errors cover 95% of its.
MEMBERS_COVERAGE = 0.94


@dataclass(frozen=True)
class Waveform:
    """Standardised, for a window's rows. The 95% interval is a margin either side."""

    values: Array
    margins: Array
    is_unfamiliar: Array
    uses_geometry: Array
    # How much more than usual the geometry and the accelerations disagree.
    discord: Array


class Core(Protocol):
    def fit(self, lessons: Lessons) -> Array:
        """Returns its estimates for the window's rows, as it would give them in service."""

    def estimate(self, window: Window, earlier: Array, earlier_discord: Array) -> Waveform:
        """Given its own results for the window's history, which are NaN or 0 before the run began."""

    def instant(self, accelerations: Array) -> tuple[Array, Array]:
        """What each row says with no history, and its margin."""


class Railhouse:
    def __init__(self, most_steps: int, seed: int) -> None:
        self.balance_ = Balance()
        self.feeling_ = Expert(True, False, 24, most_steps * 2 // 3, seed)
        self.seeing_ = Expert(True, True, 32, most_steps, seed)
        self.balance_margin_, self.feeling_margin_, self.seeing_margin_ = Margin(), Margin(), Margin()

    def fit(self, lessons: Lessons) -> Array:
        window, labels = lessons.window, lessons.labels[HISTORY:]
        self.balance_.fit(lessons)
        list(in_parallel(lambda expert: expert.fit(lessons), (self.feeling_, self.seeing_)))
        reached, balanced, _, surprise = self._balanced(window)
        values = balanced[RECENT - 1 :].copy()
        self.balance_margin_.fit(*_signs(balanced, surprise), np.abs(labels - values))
        for expert, margin in reversed(self._experts()):
            parts = served(expert.members(window, reached), lessons.folds[reached])
            has_inputs, own = expert.has_inputs(window, window.rows), parts.sum(axis=0)[RECENT - 1 :]
            own_signs = [parts[1], parts.sum(axis=0) - balanced]
            if expert.sees:
                own_signs.append(self._discord(window, reached, parts[0], lessons.folds[reached]))
                discord, is_used = _relative(own_signs[-1], balanced), has_inputs & lessons.is_measured[HISTORY:]
                self.largest_discord_ = np.abs(own_signs[-1][RECENT - 1 :][is_used]).max(axis=0)
                self.usual_discord_ = np.array(np.median(discord[is_used]))
                lasting = recent_mean(discord[is_used] - self.usual_discord_, LASTING)
                self.most_discord_ = np.array(np.quantile(lasting, 0.999) + DISCORDANT)
            errors = np.where(has_inputs[:, None], np.abs(labels - own), np.nan)
            margin.fit(*_signs(balanced, surprise, *own_signs), errors, MEMBERS_COVERAGE)
            values[has_inputs] = own[has_inputs]
        return values

    def estimate(self, window: Window, earlier: Array, earlier_discord: Array) -> Waveform:
        reached, balanced, added, surprise = self._balanced(window)
        values, margins, novelty = np.zeros((3, *added.shape))
        discord = np.zeros(len(values))
        is_open, uses_geometry = np.ones(len(values), bool), np.zeros(len(values), bool)

        def take(rows: Array, own: Array, margin: Margin, *own_signs: Array) -> None:
            signs, lately = _signs(balanced, surprise, *own_signs)
            values[rows], margins[rows] = own[RECENT - 1 :][rows], margin.of(signs, lately)[rows]
            novelty[rows], is_open[rows] = margin.novelty(lately)[rows], False

        for expert, margin in self._experts():
            if (takes := is_open & expert.has_inputs(window, window.rows)).any():
                wanted, parts = np.flatnonzero(takes), np.zeros((2, *balanced.shape), np.float32)
                span = slice(wanted[0], wanted[-1] + RECENT)
                parts[:, span] = served(expert.members(window, reached[span]), None)
                own_signs = [parts[1], parts.sum(axis=0) - balanced]
                if expert.sees:
                    own_signs.append(self._discord(window, reached, parts[0], None))
                    discord[takes] = _relative(own_signs[-1], balanced)[takes] - self.usual_discord_
                    takes &= (
                        recent_mean(np.append(earlier_discord[1 - LASTING :], discord), LASTING) <= self.most_discord_
                    )
                    uses_geometry = takes
                take(takes, parts.sum(axis=0), margin, *own_signs)
                if expert.sees:
                    # Discord beyond any in training is a defect that is newer than the survey.
                    gap = own_signs[-1][RECENT - 1 :][takes]
                    excess = gap - gap.clip(-self.largest_discord_, self.largest_discord_)
                    values[takes] -= excess
                    margins[takes] += np.minimum(np.abs(gap), 3 * np.abs(excess))
        if is_open.any():
            take(is_open.copy(), balanced, self.balance_margin_)
        margins = np.hypot(margins, NORMAL_95 * np.sqrt(added))
        return Waveform(values, margins, (novelty > UNFAMILIAR).any(axis=1), uses_geometry, discord)

    def instant(self, accelerations: Array) -> tuple[Array, Array]:
        values, variance = self.balance_.instant(accelerations)
        return values, NORMAL_95 * np.sqrt(variance * (1 + values**2) / 1.5)

    def _experts(self) -> list[tuple[Expert, Margin]]:
        """The better first."""
        pairs = [(self.seeing_, self.seeing_margin_), (self.feeling_, self.feeling_margin_)]
        return [pair for pair in pairs if pair[0].is_fitted]

    def _balanced(self, window: Window) -> tuple[Array, Array, Array, Array]:
        """The window's rows with the recent ones before, the balance there, its added variance, and the surprise."""
        reached = np.arange(HISTORY - RECENT + 1, len(window.accelerations))
        balanced, added = self.balance_.estimate(window, reached)
        return reached, balanced, added[RECENT - 1 :], self.balance_.surprise(window, reached)

    def _discord(self, window: Window, rows: Array, seen: Array, folds: Array | None) -> Array:
        """How far geometry moves the linear estimate. Far means a survey that is out of place or out of date."""
        felt = served(in_chunks(lambda own: self.feeling_.linear(window, own), rows), folds)
        return np.asarray(seen - felt)


def _relative(discord: Array, balanced: Array) -> Array:
    return np.asarray(np.log(recent_rms(discord, RECENT) / (recent_rms(balanced, RECENT) + 0.3) + 1e-4).mean(axis=1))


def _signs(balanced: Array, surprise: Array, *others: Array) -> tuple[Array, Array]:
    """Of a large error, and of new motion. They leave out the first RECENT - 1 rows."""
    stacked = np.array([balanced, balanced, *others], np.float32)
    stacked[1] = np.sqrt(np.einsum("rc,rc->r", surprise, surprise) / surprise.shape[1])[:, None]
    brief = recent_rms(stacked, BRIEF)
    signs = [np.abs(stacked[:, RECENT - 1 :]), brief[:, RECENT - BRIEF :], recent_rms(stacked, RECENT)]
    return np.concatenate(signs), recent_max(brief[:, RECENT - BRIEF - HELD + 1 :], HELD)
