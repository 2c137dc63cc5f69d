import pytest

from arena.rating.hindrance import Hindrance, Trial

ALLOWANCE = 0.06  # of 2+0.04
STEADY = [0.14 * 0.96**move + 0.03 for move in range(72)]


def sign(seconds, overshoots=0, cost=0.0):
    found = Hindrance.of("it", Trial(ALLOWANCE, seconds, overshoots, cost))
    return found and found.sign


@pytest.mark.parametrize(
    "trial",
    [
        {"seconds": STEADY},
        {"seconds": [each / 3 for each in STEADY]},  # thrift is allowed for by the projection
        {"seconds": [0.0, 0.0, *STEADY], "overshoots": 3, "cost": 0.003},
        {"seconds": [], "overshoots": 1},
    ],
)
def test_the_usual_habits_are_no_hindrance(trial):
    assert sign(**trial) is None


def test_each_sign_is_named():
    assert sign(STEADY, cost=0.015) == "cost"
    assert sign(STEADY, overshoots=20) == "overshoots"
    assert sign([0.005] * 72) == "reserve"


def test_moves_without_a_search_are_not_made_up_for_by_long_ones():
    assert sign([0.001, 0.1, 0.1] * 24) == "reserve"
    assert sign([0.067] * 72) is None


def test_the_search_is_what_the_cost_leaves():
    assert Trial(ALLOWANCE, [0.04] * 9, 0, 0.015).search == pytest.approx(0.025)
