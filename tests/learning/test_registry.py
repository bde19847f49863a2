"""Which trained model serves, and what is said when none can."""

from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from made_up import by_recency, made_up

from railhouse.errors import RailhouseError
from railhouse.learning.persistence import read_state
from railhouse.learning.registry import Registry
from railhouse.learning.training import Circumstances, TooLittleDataError, train
from railhouse.passengers import tasks
from railhouse.settings import Settings

LAPSE = tasks.lapse_task(90)
TERMS = Settings().task_terms()["lapse"][0]


@pytest.fixture
def trained(home):
    quick = replace(LAPSE, rungs={name: LAPSE.rungs[name] for name in ("recency", "railhouse")})

    def trained(examples, as_of, champion=None, method=None):
        given = Circumstances(as_of, 400, 0, {}, TERMS, method)
        return train(quick, examples, examples, given, Registry(home.workspace), champion)

    return trained


def test_a_challenger_serves_unless_it_is_worse_on_new_outcomes(home, trained):
    examples = made_up(3000, 1, lambda columns, rng: rng.random(3000) < columns["mean_fare"])
    first = trained(examples, date(2024, 6, 1))
    assert first.method == "railhouse"

    def champion(as_of=date(2026, 1, 1), definition=TERMS):
        return Registry(home.workspace).champion("lapse", definition, None, as_of)

    worse = trained(
        made_up(3000, 2, lambda c, rng: rng.random(3000) < c["mean_fare"]), date(2025, 2, 1), first, "recency"
    )
    assert ("does not replace" in worse.verdict, champion()) == (True, first)
    better = trained(made_up(3000, 3, by_recency), date(2025, 3, 1), first)
    assert (champion(), champion(date(2025, 2, 28)), champion(date(2024, 5, 31))) == (better, first, None)
    assert champion(definition="another horizon") is None

    # Training for an earlier day leaves today's champion alone.
    trained(examples, date(2024, 1, 1), trained(examples, date(2024, 1, 1)))
    assert champion() == better

    assert first.model_id in home.railhouse("models", "rollback", "lapse").stdout
    assert champion() == first
    home.configure("passengers: {lapse_horizon_days: 30}")
    assert "no earlier model" in home.railhouse("models", "rollback", "lapse", expect=1).stderr
    assert "other settings" in home.railhouse("models", "promote", worse.model_id, expect=1).stderr
    home.configure("")
    home.railhouse("models", "promote", worse.model_id)
    assert champion() == worse
    assert [line.split()[0] for line in home.railhouse("models").stdout.splitlines() if "champion" in line] == [
        worse.model_id
    ]


def test_too_few_or_uniform_outcomes_train_nothing(trained):
    two_people = made_up(1000, 1).with_columns({"unit": np.arange(1000) % 2})
    for examples in (made_up(150, 1), two_people, made_up(1000, 1, lambda columns, _: columns["unit"] < 3)):
        with pytest.raises(TooLittleDataError):
            trained(examples, date(2025, 1, 1))


def test_a_damaged_model_or_a_newer_registry_says_what_to_do(home):
    with pytest.raises(RailhouseError, match="railhouse train"):
        read_state(home.write("model", "damaged"))
    home.write("registry/registry.json", '{"format": 2}')
    with pytest.raises(RailhouseError, match="Upgrade Railhouse"):
        Registry(home.workspace)
