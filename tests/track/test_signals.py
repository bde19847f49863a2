"""Matching, refining, correcting and finding steps, on made-up numbers where the truth is known."""

import numpy as np
import pytest
from sklearn.metrics import accuracy_score

from railhouse.simulation import rides
from railhouse.track import roster
from railhouse.track.correction import SpeedAndVehicle
from railhouse.track.founding import found_reference, meet
from railhouse.track.legs import Leg
from railhouse.track.lines import Line, in_space
from railhouse.track.matching import Fixes, match
from railhouse.track.steps import find_steps

UNKNOWN = np.full(2, np.nan)


def line(name, east, north):
    return Line.through(name, *rides.in_degrees(np.array(east, float), np.array(north, float)).values(), UNKNOWN)


MAIN, BRANCH = line("main", [0, 0], [0, 6000]), line("branch", [0, 2000], [3000, 5000])


def fixes(north, east=0, noise=3, seconds=None):
    rng = np.random.default_rng(0)
    place = rides.in_degrees(*(each + rng.normal(0, noise, len(north)) for each in (east, north)))
    seconds = np.arange(len(north), dtype=float) if seconds is None else seconds
    return Fixes(seconds, in_space(*place.values()), np.full(len(north), np.nan))


def summary(stretches):
    return [
        each.reason or (each.line_id, *(250 * round(each.chainage[at] / 250) for at in (0, -1))) for each in stretches
    ]


@pytest.mark.parametrize("noise", [3, 40])
def test_wild_fixes_a_stop_and_a_tunnel_leave_one_stretch(noise):
    true = np.concatenate([np.arange(0, 2000, 20), np.full(40, 2000), np.arange(2000, 6000, 20)]).astype(float)
    recorded = true.copy()
    recorded[[30, 31, 200]] += [900, -400, 1500]
    (stretch,) = match(fixes(recorded, noise=noise).take((true < 4000) | (true > 4600)), [MAIN, BRANCH])
    errors = (
        np.interp(np.arange(len(true)), stretch.started + np.arange(len(stretch.chainage)), stretch.chainage) - true
    )
    assert (stretch.line_id, stretch.wild_fixes >= 3, stretch.bridged_seconds > 25) == ("main", True, True)
    assert np.percentile(abs(errors), 90) < 5 + noise


def test_a_reversal_a_branch_a_detour_and_a_stop_in_a_tunnel_each_cut_the_pass():
    out = np.arange(0, 3000, 20.0)
    assert summary(match(fixes(np.append(out, 3000 - out[:100])), [MAIN])) == [("main", 0, 3000), ("main", 3000, 1000)]
    turned = fixes(np.append(out, 3000 + out[:100] * 0.707), np.append(0 * out, out[:100] * 0.707))
    assert summary(match(turned, [MAIN, BRANCH])) == [("main", 0, 3000), ("branch", 0, 2000)]
    detour = fixes(out, np.where((out > 1000) & (out < 2000), 120, 0))
    assert summary(match(detour, [MAIN])) == [("main", 0, 1000), "off every line", ("main", 2000, 3000)]
    delayed = fixes(out, seconds=np.arange(len(out)) + 100.0 * (out > 1500)).take((out < 1300) | (out > 1700))
    assert summary(match(delayed, [MAIN]))[1] == "no fixes, and its speed changed meanwhile"
    assert summary(match(fixes(out, 50, noise=1), [MAIN])) == ["off every line"]
    assert summary(match(fixes(0 * out + 500), [MAIN])) == ["it hardly moved"]


def legs_over(roughness_of, lag, is_up=True):
    rng, legs, truths = np.random.default_rng(1), [], []
    for number in range(24):
        ticks, chainage = rides.drive(rng, 2000, is_up, 20)
        times, seconds = np.arange(0, ticks[-1], 0.01), np.arange(0, ticks[-1] - 1)
        energy = np.interp(np.interp(times, ticks, chainage), np.arange(2000), roughness_of(number)) * rng.chisquare(
            3, len(times)
        )
        true = np.interp(seconds, ticks, chainage)
        legs.append(Leg("one", 5, seconds, true + rng.normal(0, 3), times + lag, energy, np.full(len(times), np.nan)))
        truths.append((ticks + lag, chainage))
    found_reference(legs, 0, 2000)
    return legs, np.concatenate(
        [leg.chainage - np.interp(leg.seconds, *true) for leg, true in zip(legs, truths, strict=True)]
    )


def bumps(seed):
    return np.convolve(np.random.default_rng(seed).exponential(size=2000) ** 3, np.hanning(6), "same")


def test_a_lag_that_every_pass_shares_is_found_from_their_speeds():
    _, errors = legs_over(lambda _: bumps(0), lag=1.5)
    assert np.percentile(abs(errors), 90) < 3


def test_bumps_that_both_directions_feel_lie_half_way_between():
    up, down = (legs_over(lambda _: bumps(0), 0, is_up)[0] for is_up in (True, False))
    before = [leg.chainage for leg in up + down]
    for leg in up + down:
        leg.chainage = leg.chainage + 6 * leg.direction
    meet(up, down, 0, 2000)
    assert max(abs(np.median(leg.chainage - was)) for leg, was in zip(up + down, before, strict=True)) < 1.5


def test_of_two_tracks_side_by_side_a_train_takes_the_one_drawn_its_way():
    out, back = np.arange(0, 3000, 20.0), line("back", [4.5, 4.5], [6000, 0])
    assert summary(match(fixes(out, 4), [MAIN, back])) == [("main", 0, 3000)]
    assert summary(match(fixes(3000 - out, 0), [MAIN, back])) == [("back", 3000, 6000)]


@pytest.mark.parametrize("order", [1, -1])
def test_a_mistyped_chainage_does_not_bend_its_line(order):
    north = np.arange(0, 1000, 20.0)
    given = np.where(north == 600, 6000, north + 100)
    built = Line.through("a", *rides.in_degrees(0 * north, north[::order]).values(), given[::order])
    assert built.chainage == pytest.approx(north + 100, abs=0.1)


def test_work_on_most_of_a_line_is_a_change_there_and_nowhere_else():
    levels = np.random.default_rng(0).normal(0, 0.08, (1, 60, 60))
    levels[0, 30:, :40] -= 0.6
    (step,) = find_steps(np.arange(60), levels, np.full((60, 60), 3.0), np.log(1.25))
    assert (step.day, step.first, step.last, step.size < 0) == (30, 0, 39, True)


def test_passes_with_nothing_in_common_stay_where_gps_has_them():
    legs, _ = legs_over(bumps, lag=0)
    assert sum(np.array_equal(leg.chainage, leg.gps_chainage) for leg in legs) >= 22


def test_speed_and_vehicle_are_learned_from_neighbouring_passes():
    rng = np.random.default_rng(0)
    speeds, instruments = rng.normal(3, 0.2, (2, 5000)), rng.integers(2, size=(2, 5000))
    levels = 1.6 * speeds + 0.4 * instruments + rng.normal(0, 0.1, speeds.shape)
    model = SpeedAndVehicle(2, 0, 3).fit(speeds, instruments, levels[1] - levels[0], legs=200)
    assert model.effect(np.array([3, 3.2, 3]), np.array([0, 0, 1])) == pytest.approx([0, 0.32, 0.4], abs=0.03)


def test_a_step_is_found_and_wear_a_blip_and_faster_trains_are_not():
    rng, days = np.random.default_rng(0), 3 * np.arange(120)
    levels, speeds = rng.normal(0, 0.08, (1, 120, 60)), np.full((120, 60), 3.0)
    levels[0, :, 5:10] += 0.004 * days[:, None]
    levels[0, 40:42, 15:20] += 1
    levels[0, 70:, 25:30] += 0.3
    speeds[70:, 25:30] += 0.4
    levels[0, 90:] += 0.4
    levels[0, 50:, 40:46] -= 0.5
    levels[0, rng.random(120) < 0.1, :] = np.nan
    (step,) = find_steps(days, levels, speeds, np.log(1.25))
    assert (step.day, step.first, step.last, step.size) == pytest.approx((50, 40, 45, -0.5), abs=0.15)


@pytest.mark.parametrize("name", [*roster.BINARY, *roster.MULTI_LABEL])
def test_each_of_the_papers_classifiers_finds_a_plain_signal(name):
    rng = np.random.default_rng(0)
    labels = rng.integers(4 if name in roster.MULTI_LABEL else 2, size=200)
    profiles = rng.normal(size=(200, 3, 250))
    profiles[:, :, 100:125] += 2 * (labels & 1)[:, None, None]
    profiles[:, :, 200:225] += (labels & 2)[:, None, None]
    chosen = (roster.BINARY | roster.MULTI_LABEL)[name](profiles[:140], labels[:140], profiles[140:])
    assert (accuracy_score(labels[140:], chosen) > 0.95) == ("commonest" not in name)
