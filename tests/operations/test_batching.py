"""However the same deliveries are split between builds, the tables that are not learned come out the same."""

import os
import random
import shutil
from itertools import pairwise

import pytest
from small_railway import write_small_railway
from support import Home

from railhouse.landing import inbox
from railhouse.landing.feeds import DOMAINS, FEEDS

BATCHES = 3
WITHOUT_LEARNING = """
  safety_estimates: false
passengers: {forecasts: false}
equipment: {fault_forecasts: false}
track: {need_forecasts: false}
driving: {driving_modes: false}
"""


@pytest.mark.parametrize("seed", range(int(os.environ.get("RAILHOUSE_BATCHINGS", 1))))
def test_any_batching_equals_one_build(home, tmp_path, seed):
    rng, whole = random.Random(seed), Home(tmp_path / "whole")
    write_small_railway(whole.path, seed, days=42)
    settings = whole.workspace.settings_file.read_text().rstrip() + WITHOUT_LEARNING
    files = sorted(file.path for feed in FEEDS.values() for file in inbox.files_of(whole.workspace, feed))
    rng.shuffle(files)
    for order, path in enumerate(files):
        os.utime(path, (order, order))
    cuts = [0, *sorted(rng.sample(range(1, len(files)), BATCHES - 1)), len(files)]

    for each in (home, whole):
        each.configure(settings)
    for start, end in pairwise(cuts):
        for path in files[start:end]:
            shutil.copy2(path, home.write(path.relative_to(whole.path), ""))
        home.railhouse("build")
    whole.write("private/secret", (home.workspace.private / "secret").read_text())
    whole.railhouse("build")
    for domain in (*DOMAINS, "railway"):
        # Files are numbered as they land, feed by feed.
        stepwise, at_once = (each.marts(domain, "columns(name -> name != 'file_number')") for each in (home, whole))
        assert sum(map(bool, at_once.values())) > 3
        assert [name for name in at_once if stepwise[name] != at_once[name]] == []
