"""Real climbs: what the ladder forgives, what it measures, and what it says."""

import contextlib
import re
import sqlite3
from pathlib import Path

import pytest

from arena import api
from arena.config.ladder_file import read_ladder
from arena.config.request import read_request
from arena.config.settings import Settings
from arena.runner import machine_speed
from arena.runner.climb_clock import with_clock
from arena.wording.climb_clock import clock_sentence
from tests.support.in_process import arena, arena_json, refusal
from tests.support.mocks import hindered, mock, paced_mock

FIRST_LADDER = Path(__file__).parent / "data" / "first-ladder.toml"
# Two rungs, so that a run starts quickly, and a straight line in place of the real curve.
SMALL_LADDER = """
scale = "a small ladder"
speed = 1000000
tc = "0.3+0.01"
pause = 0
[engines]
low = { cmd = "random", depth = 1, elo = 0 }
high = { cmd = "random", depth = 2, elo = 50 }
[ccrl]
gain = 100
gain-slope = 0
usual-doublings = 5
curve = [[0, 200, 150, 150], [1000, 1200, 150, 150]]
[self-play]
share = 0.5
share-error = 0.2
error = 30
"""


@pytest.fixture
def climb(folder):
    Path("small.toml").write_text(SMALL_LADDER, encoding="utf-8")
    return lambda hero, *flags: ("gauntlet", hero, "--ladder", "small.toml", "--seed", 1, *flags)


def test_overshooting_is_forgiven_counted_and_kept(climb):
    late = f"{paced_mock('fixed', 0.03)},name=late"
    report = arena_json(*climb(late, "--tc", "0.01", "--games", 2, "--max-moves", 4))
    assert not report["forfeits"]
    assert report["ladder"]["overshoots"] == {"moves": 8, "games": 2}
    assert report["ladder"]["seconds_per_move"] >= 0.03
    assert [game.record.pace.overshoots for game in api.games("results.db")] == [4, 4]
    assert "8 late moves in 2 of 2 games" in arena("resume").stdout


def test_a_time_margin_of_zero_forgives_nothing(climb):
    late = paced_mock("fixed", 0.03)
    report = arena_json(*climb(late, "--tc", "0.01", "--games", 2, "--timemargin", 0))
    assert report["endings"] == {"time": 2}


def test_no_rung_answers_before_an_engine_can_listen(climb):
    Path("small.toml").write_text(SMALL_LADDER.replace("pause = 0", ""), encoding="utf-8")
    report = arena_json(*climb(paced_mock("hasty", 0.015), "--games", 2, "--max-moves", 20))
    assert report["games"] == 2 and not report["forfeits"]


def test_an_engine_that_uses_its_clock_is_projected_from_the_time_that_it_took(climb):
    flags = ("--tc", "1.5", "--games", 2, "--max-moves", 3)
    ladder = arena_json(*climb(paced_mock("clock"), *flags))["ladder"]
    work = (ladder["seconds_per_move"] - ladder["move_cost"]) * ladder["speed"] / 1e6
    assert ladder["effort"] == "clock" and 2 ** ladder["doublings"] == pytest.approx(3 / work)
    ccrl = ladder["ccrl"]
    assert ccrl["elo"] == pytest.approx(ladder["elo"] + 200 + 100 * ladder["doublings"])
    assert ccrl["high"] - ccrl["elo"] > max(150, ladder["error"])
    assert "It searches deeper when it has more time" in arena("resume").stdout


def test_an_engine_that_the_default_clock_hinders_gets_a_longer_one_and_keeps_it(climb):
    slowed = f"{hindered(paced_mock('clock'), delay=15, reserve=100)},name=slowed"
    first = arena(*climb(slowed, "--games", 2, "--max-moves", 2))
    said = r"The usual clock is too short for slowed, which loses \d+ ms .* at 1.2\+0.04, 4 times"
    assert re.search(said, " ".join(first.stderr.split()))
    assert re.search(said, " ".join(first.stdout.split()))
    ladder = arena_json("resume", "--games", 4)["ladder"]
    assert (ladder["clock_multiple"], ladder["hindrance"]["sign"]) == (4, "cost")
    assert ladder["move_cost"] >= 0.005
    for game in api.games("results.db"):
        limit = game.record.white_limit.tc or game.record.black_limit.tc
        assert limit.base == pytest.approx(1.2 * game.record.time_factor, abs=1e-3)


@pytest.mark.parametrize(("speed", "reference"), [(0.5e6, 1e6), (5e6, 4e6)])
async def test_a_slow_machine_lengthens_the_clock_but_a_fast_one_hardly_shortens_it(
    climb, monkeypatch, speed, reference
):
    monkeypatch.setattr(machine_speed, "bench_speed", lambda: speed)
    settings = Settings(ladder="small.toml")
    request = read_request("gauntlet", [paced_mock("clock")], settings).request.settled()
    assert (await with_clock(request, 1, print)).climb.reference_speed == reference


def test_a_clock_that_was_given_is_kept_and_said_to_be_too_short(climb):
    slowed = f"{hindered(paced_mock('clock'), delay=5, reserve=0)},name=slowed"
    said = arena(*climb(slowed, "--tc", "0.1", "--games", 2, "--max-moves", 2)).stdout
    assert "This clock is too short for slowed" in " ".join(said.split())
    assert next(api.games("results.db")).record.white_limit.tc.base == 0.1


def test_a_run_ends_when_its_time_is_up_and_can_be_given_more(climb):
    flags = ("--depth", 1, "--max-moves", 3, "--concurrency", 1)
    first = arena_json(*climb(paced_mock("fixed", 0.02), "--time", "0.1s", *flags))
    assert (first["state"], first["games"], first["ladder"]["time"]) == ("finished", 2, 0.1)
    assert arena_json("resume", "--time", "1h", "--precision", 200)["games"] > 2


def test_a_clock_that_time_bought_is_still_explained_once_the_aim_is_a_precision():
    request = read_request("gauntlet", ["yardstick"], Settings(elo=True, precision=30)).request
    assert not clock_sentence(request.settled())
    assert "--time" in clock_sentence(request.settled().with_event(clock_multiple=4))


def test_an_earlier_version_is_the_only_opponent_and_no_anchor(climb):
    flags = ("--earlier", "random,name=old,elo=7", "--listed", 900, "--depth", 1, "--games", 20)
    report = arena_json(*climb("random,name=new", *flags))
    ladder = report["ladder"]
    assert {game.record.white for game in api.games("results.db")} == {"new", "old"}
    assert ladder["ccrl"]["elo"] == pytest.approx(900 + ladder["elo"] / 2)
    said = " ".join(arena("resume").stdout.split())
    assert "over old, which is listed at 900. Such a lead counts at 50%" in said
    assert "ladder" not in said
    assert not any(row["anchored"] for row in arena_json("ratings")["standings"])


@pytest.mark.parametrize("limit", [(), ("--depth", 1)])
def test_a_fixed_effort_is_rated_as_it_is(climb, limit):
    ladder = arena_json(*climb(mock(), *limit, "--games", 2, "--max-moves", 3))["ladder"]
    assert (ladder["effort"], ladder["doublings"]) == ("fixed", 0)
    assert ladder["ccrl"]["elo"] == pytest.approx(ladder["elo"] + 200)
    assert "is rated as it played" in " ".join(arena("resume").stdout.split())


@pytest.mark.parametrize(("flags", "scaled"), [((), True), (("--tc", "0.3+0.01"), False)])
def test_each_game_has_a_speed_and_only_the_default_clock_follows_it(climb, flags, scaled):
    arena(*climb("microchess", *flags, "--games", 4, "--max-moves", 3))
    records = [game.record for game in api.games("results.db")]
    for record in records:
        assert record.time_factor == (round(1e6 / record.pace.speed, 2) if scaled else 1)
    assert records[0].white_limit.tc.base == pytest.approx(0.3 * records[0].time_factor, abs=1e-3)


@pytest.mark.slow
def test_forfeits_that_sway_the_result_are_shown_apart(climb):
    # It crashes in its eighth search, so in every third game of three moves.
    shaky = f"{mock('crash', '--after', 7)},depth=1"
    report = arena_json(*climb(shaky, "--games", 12, "--max-moves", 3, "--concurrency", 1))
    ladder, fair = report["ladder"], report["ladder"]["without_forfeits"]
    assert (ladder["pairs"], fair["pairs"]) == (6, 2)
    assert fair["elo"] > ladder["elo"] + 50 and fair["ccrl"]["elo"] > ladder["ccrl"]["elo"]
    assert "No forfeits" in arena("resume").stdout


def test_a_ladder_file_without_a_curve_keeps_its_scale_and_its_clock(folder):
    flags = ("--ladder", FIRST_LADDER, "--games", 2, "--max-moves", 3)
    ladder = arena_json("gauntlet", "microchess", *flags)["ladder"]
    assert ladder["scale"] == read_ladder(FIRST_LADDER)[0].scale != read_ladder()[0].scale
    assert (ladder["ccrl"], ladder["anchor_error"]) == (None, 142)
    record = next(api.games("results.db")).record
    assert record.white_limit.tc.base == pytest.approx(4 * record.time_factor)


def test_a_climb_stored_by_the_first_release_keeps_its_scale_and_its_opponents(folder):
    with contextlib.closing(sqlite3.connect("results.db")) as connection:
        connection.executescript(
            FIRST_LADDER.with_name("first_climb.sql").read_text(encoding="utf-8")
        )
    ladder = arena_json("resume", "--games", 10)["ladder"]
    assert (ladder["scale"], ladder["anchor_error"], ladder["ccrl"]) == (
        "an early scale",
        142,
        None,
    )
    assert (ladder["pairs"], ladder["elo"]) == (5, 100)
    assert list(api.games("results.db"))[-1].record.white == "middle"


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("[1000, 1200,", "[0, 1200,", "must rise"),
        ("[1000, 1200,", "[1000, 100,", "must rise"),
        ("speed = 1000000", "", "needs `speed`"),
        ("1200, 150, 150", "1200", "ccrl.curve"),
        ("gain =", "gian =", "ccrl.g"),
        ("gain = 100", "gain = 100\ngains = 1", "Did you mean 'gain'"),
        ("0.3+0.01", "fast", "not a time control"),
    ],
)
def test_a_faulty_ladder_file_is_refused(climb, old, new, complaint):
    Path("small.toml").write_text(SMALL_LADDER.replace(old, new), encoding="utf-8")
    assert complaint in " ".join(refusal(*climb("random")).split())
