"""Only what a busy machine cannot bring about is asserted: it makes no answer quicker."""

from arena.players.spec.parse import parse_engine
from arena.rating.hindrance import Hindrance
from arena.runner.clock_trial import try_clock
from tests.support import installed
from tests.support.mocks import hindered, mock, paced_mock


async def trial_of(command, tc="0.2+0.002", pause=0):
    return await try_clock(parse_engine(f"{command},tc={tc}"), 1, pause)


async def test_a_fixed_cost_is_measured():
    trial = await trial_of(hindered(installed("stockfish"), delay=12, reserve=0))
    assert trial.cost >= 0.004 and Hindrance.of("it", trial).sign == "cost"


async def test_the_search_of_an_engine_that_ignores_a_depth_is_not_taken_for_a_cost():
    assert (await trial_of(paced_mock("stale", 0.03), tc="1+0.03")).cost < 0.02


async def test_overshoots_are_counted():
    trial = await trial_of(paced_mock("fixed", 0.004), tc="0.001+0.001")
    assert trial.overshoots >= len(trial.seconds) > 20


async def test_a_reserve_shows_in_the_time_that_is_used():
    trial = await trial_of(hindered(paced_mock("clock"), delay=0, reserve=10**6), tc="60+1")
    assert Hindrance.of("it", trial).sign == "reserve"


async def test_no_move_is_blamed_on_the_clock_only_if_more_time_brings_one():
    assert Hindrance.of("it", await trial_of(paced_mock("wary", 0.5))).sign == "no move"
    assert Hindrance.of("it", await trial_of(paced_mock("wary", 500))) is None


async def test_an_xboard_engine_plays_both_sides():
    assert len((await trial_of(installed("hoichess"))).seconds) > 20


async def test_an_engine_that_cannot_listen_at_once_is_given_its_pause():
    assert len((await trial_of(paced_mock("hasty", 0.005), pause=0.01)).seconds) > 20


async def test_an_engine_that_crashes_is_left_for_its_games_to_show():
    assert Hindrance.of("it", await trial_of(mock("crash"))) is None
