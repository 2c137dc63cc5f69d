import itertools
import random
import re

import pytest

from arena.config.ladder_file import read_ladder
from arena.players.limits import Limit
from arena.players.spec import EngineSpec
from arena.rating.ladder import Placement, Rung
from arena.rating.scale import expected_score
from arena.store.database import reading
from arena.store.runs import find_run
from tests.support import ROOT
from tests.support.in_process import arena
from tests.support.mocks import mock
from tools.calibration import curve, figures
from tools.calibration.collect import run_rows
from tools.calibration.fitted import Calibration
from tools.calibration.rungs import space_rungs
from tools.calibration.self_play import Versions, fit_self_play
from tools.calibration.tables import Anchor, Climb, Pairs


@pytest.fixture(scope="module")
def calibration():
    return Calibration()


def test_the_shipped_ladder_is_what_the_data_give(calibration):
    ladder, rungs = read_ladder()
    assert {rung.name: rung.elo for rung in rungs} == pytest.approx(
        {rung.name: rung.elo for rung in calibration.rungs}, abs=1
    )
    for rung in rungs:
        played = calibration.engines[rung.name]
        assert (rung.builtin, rung.limit, rung.options) == (
            played.builtin,
            played.limit,
            played.options,
        )
    shipped, fitted = ladder.projection(), calibration.fit.projection()
    for point in itertools.product(range(-500, 3500, 250), (0, 3, 5)):
        assert shipped.rating(*point) == pytest.approx(fitted.rating(*point), abs=3)
        assert shipped.error(*point) == pytest.approx(fitted.error(*point), abs=3)
    shares = fit_self_play(calibration.versions)
    assert vars(shares) == pytest.approx({"listed": 0, **vars(ladder.self_play)}, abs=0.011)


def test_an_anchor_that_is_left_out_is_predicted_as_well_as_the_docs_say(calibration):
    def figures_in(text):
        row = text.partition("**All of these** |")[2].partition("\n")[0]
        return [int(each) for each in re.findall(r"-?\d+", row)]

    count, mean, _, inside, _ = found = figures_in("\n".join(figures.accuracy_lines(calibration)))
    page = (ROOT / "docs/ladder.md").read_text(encoding="utf-8")
    assert figures_in(page) == pytest.approx(found, abs=1)
    assert abs(mean) < 40 and inside >= 0.9 * count


def pairs(run, player, rung, lead, count):
    """So many pairs, shared out as two games with that lead and no draws would be."""
    win = expected_score(lead)
    shares = ((1 - win) ** 2, 0, 2 * win * (1 - win), 0, win**2)
    return Pairs(run, player, rung, *(round(count * share) for share in shares))


def test_outside_engines_undo_the_stretch_of_games_among_the_rungs():
    truth = {"low": 1700, "middle": 1850, "yardstick-2000": 2000, "high": 2150}
    rungs = [EngineSpec(name, "sargon", limit=Limit(depth=1)) for name in truth]
    rows = [
        pairs("own", one, other, 1.3 * (truth[one] - truth[other]), 500)
        for one, other in itertools.combinations(truth, 2)
    ]
    climbs = []
    for elo in range(1700, 2200, 20):
        climbs.append(Climb(f"run{elo}", f"e{elo}", "depth=1", "fixed", 0, 0, 0, 0, 0))
        rows += [pairs(f"run{elo}", "e", rung, elo - truth[rung], 500) for rung in truth]
    found = space_rungs(rungs, rows, climbs)
    assert {rung.name: rung.elo for rung in found.rungs} == pytest.approx(truth, abs=5)
    assert found.stretch[1] == pytest.approx(1.3, abs=0.1)


def test_the_fit_finds_a_known_gain_curve_and_scatter():
    lot, measured = random.Random(1), []
    for number in range(120):
        level = lot.uniform(1200, 3400)  # on the ladder, at CCRL's clock
        listed = 0.8 * level + level**2 / 20_000 + lot.gauss(0, 60)
        anchor = anchor_at(listed, f"e{number}")
        for limit, doublings in ((curve.DEFAULT_CLOCK, 5), (curve.LONGER_CLOCK, 3))[
            : 1 + number % 2
        ]:
            found = Placement(80, level - 110 * doublings + lot.gauss(0, 20), 40)
            measured.append(curve.Measurement(anchor, f"tc={limit}", found, doublings))
    fit = curve.Fit(measured)
    assert fit.scatter == pytest.approx(60, abs=15)
    assert fit.projection().gain == pytest.approx(110, abs=12)
    assert fit.projection().rating(2000 - 550, 5) == pytest.approx(1800, abs=35)


def anchor_at(listed, engine="e"):
    return Anchor(engine, "", "", "clock", False, listed, "exact", "", "", "")


def test_the_fit_finds_a_known_share_of_self_play_and_both_its_errors():
    lot, met = random.Random(1), []
    for lead in range(600):
        gap = lot.gauss(0.7, 0.2) * lead + lot.gauss(0, 40)
        met.append(Versions(anchor_at(gap), anchor_at(0), Placement(500, lead, 1)))
    found = fit_self_play(met)
    assert (found.share, found.share_error) == pytest.approx((0.7, 0.39), abs=0.05)
    assert found.error == pytest.approx(78, abs=12)
    assert fit_self_play(met[-2:]).error > found.error + 20


def test_an_anchor_that_the_default_clock_hinders_is_fitted_only_at_the_longer_one():
    climbs = [
        Climb("short", "e", f"tc={curve.DEFAULT_CLOCK}", "clock", 0, 3 / 32, 1e6, 0, 0),
        Climb("long", "e", f"tc={curve.LONGER_CLOCK}", "clock", 0, 0.4, 1e6, 0, 0, 0.025, "cost"),
    ]
    rows = [pairs(climb.run, "e", "rung", 0, 20) for climb in climbs]
    found = curve.measurements([anchor_at(2000)], climbs, rows, [Rung("rung", 2000)])
    assert [(m.is_fitted, m.is_default, round(m.doublings, 3)) for m in found] == [
        (False, False, 5),
        (True, True, 3),
    ]


@pytest.mark.slow
def test_collecting_leaves_out_the_pairs_with_a_forfeit(folder):
    (folder / "one.toml").write_text(
        'scale = "s"\n[engines]\nrandom = { depth = 1, elo = 0 }', encoding="utf-8"
    )
    shaky = f"{mock('crash', '--after', 7)},depth=1,name=shaky"
    flags = ("--ladder", "one.toml", "--games", 12, "--max-moves", 3, "--concurrency", 1)
    arena("gauntlet", shaky, *flags)
    with reading(folder / "results.db") as db:
        (row,), (climb,) = run_rows(db, find_run(db))
    assert row[1:] == ("shaky", "random", 0, 0, 2, 0, 0)
    assert (climb.limit, climb.effort, climb.forfeited_pairs) == ("depth=1", "fixed", 4)
