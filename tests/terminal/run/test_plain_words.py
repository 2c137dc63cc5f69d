"""What somebody who tests no engines reads: one headline, and no word left unexplained."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from arena.config.climb import as_climb
from arena.config.events import Gauntlet
from arena.config.run_config import RunConfig, RunRequest
from arena.config.settings import Settings
from arena.players.limits import Limit
from arena.players.spec.parse import parse_engine
from arena.rating.ccrl import ClockUse
from arena.rating.ladder import Placement
from arena.rating.scale import Bound
from arena.rating.sprt import Sprt
from arena.standings.progress import Progress
from arena.wording.ladder import ccrl_figure, next_to_beat_words, placement_figure
from arena.wording.run import limit_meaning
from tests.support.in_process import arena, arena_json
from tests.support.run_views import CALIBRATED, add, climb, progress_of, round_robin
from tests.terminal.run.test_dashboard import frame, match, summary
from tests.terminal.run.test_keys import Screen

JARGON = ("nElo", "LOS", "Pairs", "Draw ratio")


def headline(text):
    return text.partition("results.db ")[2]


def test_a_match_keeps_the_testers_figures_for_verbose_and_then_explains_them(capsys):
    progress = match(100, 40).progress
    plain, verbose = summary(progress, capsys), summary(progress, capsys, verbose=True)
    assert not any(word in plain + frame(progress) for word in JARGON)
    assert "A lead of 100 Elo scores 64%" in plain and "arena runs 1 --verbose" in plain
    assert all(word in verbose for word in (*JARGON, "Normalized Elo:", "pentanomial"))


def test_an_sprt_has_every_figure_under_its_verdict(capsys):
    text = summary(match(100, 200, sprt=Sprt(0, 20)).progress, capsys)
    assert headline(text).startswith("SPRT [0, 20]: Passed")
    assert all(word in text for word in (*JARGON, "LLR", "alpha 0.05"))
    assert "Normalized Elo:" not in text and "--verbose" not in text


@pytest.mark.parametrize(
    ("as_white", "as_black", "pairs", "words"),
    [
        ("1-0", "1/2-1/2", 1, "a won 1½–½ That may be chance"),
        ("0-1", "1-0", 2, "b won 4–0 That may be chance"),
        ("0-1", "1-0", 20, "b won 40–0 That shows it to be the stronger"),
        ("1-0", "1-0", 3, "level at 3–3 Neither"),
    ],
)
def test_a_match_says_who_won_and_whether_that_shows_anything(
    as_white, as_black, pairs, words, capsys
):
    progress = progress_of("match", "ab")
    for _ in range(pairs):
        add(progress, "a", "b", as_white)
        add(progress, "b", "a", as_black)
    assert headline(summary(progress, capsys)).startswith(f"Result: {words}")


def test_a_large_tournament_is_not_scrolled_away_by_its_crosstable(capsys):
    progress = round_robin([f"entry-{number}" for number in range(20)])
    text = summary(progress, capsys)
    assert headline(text).startswith(f"Winner: {progress.standings()[0].name} ")
    assert "v20" not in text and "v20" in summary(progress, capsys, verbose=True)


def test_a_rating_is_one_figure_on_one_scale_unless_more_is_asked_for(capsys):
    progress = climb(1480, **CALIBRATED)
    rating = ccrl_figure(progress.climb.ccrl()).text
    placed = placement_figure(progress.climb.placement)
    text = summary(progress, capsys)
    assert headline(text).startswith(f"CCRL Blitz rating of hero on a clock: {rating}")
    for shown in (text, frame(progress)):
        assert rating in shown and placed.value not in shown and "Test Blitz" not in shown
        assert not re.search(r"(?<!-)1450", shown)
    assert f"Ladder {placed.text}" in summary(progress, capsys, verbose=True)
    assert f"On the ladder {placed.text}" in Screen(progress).after("v")


def on_the_ladder(engine, found, use=ClockUse(fixed=True)):  # noqa: B008
    request = as_climb(RunRequest(Gauntlet(), (parse_engine(engine),)), [], Settings()).settled()
    progress = Progress(1, Path("results.db"), RunConfig(**vars(request.with_event(clock_use=use))))
    progress.climb.placement = found
    return progress.climb


@pytest.mark.parametrize(
    ("found", "words"),
    [
        (Placement(9, 468, 147), "It beats `random`, and the next to beat is `microchess`."),
        (
            Placement(9, 760, 50),
            "It beats `random`, and the next to beat is `microchess`, which it may already match.",
        ),
        (Placement(9, 1000, 50), "It beats `sargon,depth=1`, and the next to beat is `turochamp`."),
        (
            Placement(9, bound=Bound("at most", -560)),
            "The first built-in engine to beat is `random`.",
        ),
        (
            Placement(9, bound=Bound("at least", 3700)),
            "It beats `yardstick,nodes=1000000`, the strongest built-in engine on the ladder.",
        ),
        (Placement(0), ""),
    ],
)
def test_a_rating_says_which_engine_it_beats_and_which_is_next(found, words):
    assert next_to_beat_words(on_the_ladder("yardstick,nodes=7", found)) == words


def test_an_engine_is_not_told_to_beat_itself():
    found = Placement(9, 1107, 50)
    for engine in ("turochamp", "turochamp,depth=2"):
        assert on_the_ladder(engine, found).milestones()[:2] == ("sargon,depth=1", "sargon,depth=2")
    assert (
        on_the_ladder("sargon,depth=2", replace(found, elo=1200)).milestones().beats == "turochamp"
    )


@pytest.mark.parametrize(
    ("limit", "words"),
    [
        (Limit.parse("4+0.04"), "4 seconds a game and 0.04 more for each move"),
        (Limit.parse("40/60"), "60 seconds for 40 moves"),
        (
            Limit(movetime=1, depth=3),
            "1 second a move, or a search 3 half-moves ahead, whichever ends first",
        ),
    ],
)
def test_a_limit_is_spelled_out(limit, words):
    assert limit_meaning(limit) == words


def test_a_real_rating_names_its_depth_and_every_later_view_keeps_to_its_scale(folder):
    run = arena("gauntlet", "sargon,depth=1", "--elo", "--games", 12, "--seed", 1).stdout
    ladder = arena_json("runs", 1)["ladder"]
    text = " ".join(run.split())
    assert "CCRL Blitz rating of sargon at depth 1: " in text and "it may search deeper" in text
    assert f"the next to beat is `{ladder['next_to_beat']}`" in text
    assert ladder["scale"] == "arena's third scale" and ladder["scale"] not in text
    assert ", ladder " not in run + arena("runs").stdout
    assert ", ladder " in arena("runs", "--verbose").stdout
    assert ladder["scale"] in arena("resume", "--verbose").stdout
    assert "these are not CCRL ratings" in " ".join(arena("ratings").stdout.split())
