import itertools
import random
from collections import Counter
from pathlib import Path

import pytest

from arena import api
from arena.config.ladder_file import read_ladder
from arena.config.request import read_request
from arena.config.settings import Settings
from arena.errors import InputError
from arena.shipped import shipped
from arena.standings.progress import Progress
from tests.support.in_process import arena_json
from tests.support.run_views import add_pair
from tools.calibration.publish import signature

LADDER, RUNGS = read_ladder()
ELOS = {rung.name: rung.elo for rung in RUNGS}


def planned(*players, **flags):
    return read_request("gauntlet", players, Settings(**flags)).request.settled()


def test_the_ladder_climbs_in_small_steps_from_the_random_mover_to_past_ethereal():
    assert RUNGS[0].builtin == "random"
    assert LADDER.projection().rating(RUNGS[-1].elo, doublings=5) > 3391
    assert all(0 <= upper.elo - lower.elo <= 200 for lower, upper in itertools.pairwise(RUNGS))
    assert not any(rung.limit.timed for rung in RUNGS)
    assert "CCRL" not in LADDER.scale


@pytest.mark.parametrize("level", range(800, 2800, 250))
def test_a_climb_meets_several_rungs_of_several_kinds(level):
    progress = Progress(1, Path("results.db"), planned("random", elo=True))
    lot, met = random.Random(level), Counter()
    while not progress.climb.decided:
        rung = progress.climb.opponent(progress.climb.counted)
        add_pair(progress, "random", rung, level - ELOS[rung], lot)
        met[rung] += 1
    usual = [rung for rung, pairs in met.items() if pairs >= 3]
    assert len(usual) >= 4 and len({rung.partition("-")[0] for rung in usual}) >= 2
    assert max(met.values()) < 0.4 * met.total()


@pytest.mark.parametrize(
    ("flags", "is_cut_short"), [({}, True), ({"precision": 50}, False), ({"tc": "9"}, False)]
)
def test_only_a_default_run_settles_for_less_when_its_games_are_slow(flags, is_cut_short):
    progress = Progress(1, Path("results.db"), planned("random", elo=True, **flags))
    lot = random.Random(1)
    while not progress.climb.decided:
        rung = progress.climb.opponent(progress.climb.counted)
        add_pair(progress, "random", rung, 2000 - ELOS[rung], lot, seconds=15)
    assert (progress.climb.placement.error > 50) == is_cut_short
    assert (progress.scores.played == 74) == is_cut_short  # the first pair past 1,100 seconds


@pytest.mark.parametrize("rung", RUNGS, ids=lambda rung: rung.name)
def test_a_rung_is_the_player_that_was_calibrated(rung):
    assert signature(rung) == LADDER.signatures[rung.name], "see docs/ladder.md"


def test_named_opponents_make_a_plain_gauntlet_unless_a_precision_is_asked():
    assert planned("random", "sargon,elo=900", elo=True).climb is None
    joined = planned("sargon", "sargon,name=known,elo=900", precision=80)
    assert [engine.name for engine in joined.engines[1:]] == [*(r.name for r in RUNGS), "known"]
    with pytest.raises(InputError, match="needs elo="):
        planned("random", "sargon", precision=80)


@pytest.mark.slow
def test_sargon_at_depth_five_is_rated_near_its_port(folder):
    ladder = arena_json("gauntlet", "sargon,depth=5", "--elo", "--games", 16, "--seed", 1)["ladder"]
    assert (ladder["effort"], ladder["scale"]) == ("fixed", LADDER.scale)
    assert ladder["ccrl"]["low"] < 1160 < ladder["ccrl"]["high"] < ladder["elo"]
    assert api.result("results.db").ccrl._asdict() == ladder["ccrl"]


@pytest.mark.slow
def test_a_rung_taken_out_is_rated_back_to_its_place_also_across_a_resume(folder):
    rung = next(rung for rung in RUNGS if rung.name == "sargon-1")
    lines = (shipped("configs") / "ladder.toml").read_text(encoding="utf-8").splitlines()
    Path("gap.toml").write_text(
        "\n".join(x for x in lines if not x.startswith("sargon-1 ")), encoding="utf-8"
    )
    climb = {"ladder": "gap.toml", "precision": 100, "seed": 1}
    hero = api.gauntlet(["sargon,depth=1"], Settings(**climb, db="whole.db")).standings[0]
    assert abs(hero.elo - rung.elo) < hero.error <= 100
    api.gauntlet(["sargon,depth=1"], Settings(**climb, games=9, concurrency=1))
    resumed = api.resume("results.db", games=1000).standings[0]
    assert (resumed.elo, resumed.error) == (hero.elo, hero.error)


@pytest.mark.parametrize("slots", [1, 2, 8])
def test_time_is_counted_by_the_wall_clock_and_not_while_the_run_stands_still(slots):
    progress = Progress(1, Path("results.db"), planned("random", elo=True, time="10m"))
    lot, climb = random.Random(1), progress.climb
    while not climb.decided:
        rung, turn = climb.opponent(climb.counted), climb.counted // slots
        started = 10**9 + 30 * turn + 86_400 * (turn > 9)
        add_pair(progress, "random", rung, 2000 - ELOS[rung], lot, seconds=30, started=started)
    assert climb.counted == 19 * slots + 1


@pytest.mark.parametrize(
    ("players", "flags", "complaint"),
    [
        (["random"], {"elo": True, "time": "30"}, "such as 30m or 2h"),
        (["random"], {"elo": True, "time": "0s"}, "such as 30m or 2h"),
        (["random", "sargon"], {"time": "1h"}, "a run with --elo"),
        (["random"], {"earlier": "sargon"}, "without --listed"),
        (["random"], {"elo": True, "listed": 900}, "without --earlier"),
        (["random", "turochamp"], {"earlier": "sargon", "listed": 900}, "Leave out turochamp"),
        (["random"], {"earlier": "sargon,depth=1", "listed": 900}, "the same limit"),
    ],
)
def test_a_time_or_an_earlier_version_that_cannot_be_meant_is_refused(players, flags, complaint):
    with pytest.raises(InputError, match=complaint):
        planned(*players, **flags)
