import dataclasses

import pytest

from arena.rating.ccrl import Knot, Projection
from arena.rating.time_budget import UsualClock, best_multiple, pairs_played

KNOTS = (Knot(0, 0, 150, 200), Knot(4000, 4000, 150, 200))
PROJECTION = Projection(1e6, 100, 0, usual_doublings=5.3, knots=KNOTS, gain_error=140)
MINUTE, HOUR = 60, 3600


def multiple(seconds, slots=2, move=0.065, doublings=5.3, projection=PROJECTION):
    return best_multiple(projection, seconds, slots, UsualClock(move, doublings))


def test_more_time_buys_a_longer_clock():
    found = [multiple(each) for each in (1, 5 * MINUTE, HOUR, 10 * HOUR, 10**6 * HOUR)]
    assert found == sorted(found) and found[:2] == [1, 1] and found[2] >= 4


def test_so_do_more_cores_and_a_faster_machine():
    usual = multiple(HOUR / 2)
    assert multiple(HOUR / 2, slots=32) > multiple(HOUR / 2, slots=1)
    assert multiple(HOUR / 2, move=0.02) > usual


def test_no_clock_is_longer_than_the_engine_would_use_on_the_list():
    assert multiple(10**6 * HOUR, doublings=1.5) == 2


def test_a_ladder_on_which_a_longer_clock_tells_nothing_gets_more_games():
    knots = tuple(dataclasses.replace(k, fixed_error=200) for k in KNOTS)
    flat = dataclasses.replace(PROJECTION, knots=knots, gain_error=0)
    assert multiple(10 * HOUR, projection=flat) == 1


@pytest.mark.parametrize(
    ("rounds", "slots", "pairs"), [(0, 2, 0), (9, 1, 9), (9, 2, 18), (4, 64, 8), (9, 64, 29)]
)
def test_many_slots_are_not_all_used_at_first(rounds, slots, pairs):
    assert pairs_played(rounds, slots) == pairs
