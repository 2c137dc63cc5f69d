import dataclasses

import pytest

from arena.rating.ccrl import ClockUse, Estimate, Knot, Projection
from arena.rating.ladder import Placement
from arena.rating.scale import Bound
from arena.wording.ladder import ccrl_figure

KNOTS = (Knot(0, 500, 200, 240), Knot(2000, 1500, 200, 160), Knot(3000, 2500, 300, 160))
STEADY = Projection(1e6, gain=100, gain_slope=0, usual_doublings=5, knots=KNOTS)


@pytest.mark.parametrize(
    ("use", "seconds", "speed_ratio", "doublings"),
    [
        (ClockUse(fixed=True), 0.1, 1, 0),
        (ClockUse(fixed=False), 3 / 32, 1, 5),
        (ClockUse(fixed=False), 3 / 32, 2, 4),  # a machine twice as fast has done one already
        (ClockUse(fixed=False), 12, 1, -2),
        (ClockUse(fixed=False, ceiling=0.4), 0.1, 1, 2),
        (ClockUse(fixed=False, ceiling=0.4), 0.5, 1, 0),
        (ClockUse(fixed=False, ceiling=9), 3 / 32, 1, 5),
        (ClockUse(fixed=False, cost=3 / 64), 3 / 32, 1, 6),  # half of its time is not search
        (ClockUse(fixed=False, ceiling=0.45, cost=0.05), 0.15, 1, 2),
    ],
)
def test_doublings_come_from_the_time_really_taken(use, seconds, speed_ratio, doublings):
    assert use.doublings(seconds, speed_ratio) == pytest.approx(doublings)


def test_the_curve_goes_through_its_knots_and_on_beyond_them():
    ladder = (-1000, 0, 1000, 2000, 2500, 4000)
    assert [STEADY.rating(each, 0) for each in ladder] == [0, 500, 1000, 1500, 2000, 3500]


def test_doublings_add_up_however_they_are_split():
    waning = dataclasses.replace(STEADY, gain_slope=-30)
    assert STEADY.level(1000, 5) == 1500
    assert waning.level(2000, 1e-6) == pytest.approx(2000 + 100e-6)
    assert 2400 < waning.level(2000, 5) < 2500
    assert waning.level(waning.level(1000, 2), 3) == pytest.approx(waning.level(1000, 5))


def test_the_interval_holds_both_the_sampling_error_and_the_scatter():
    assert STEADY.estimate(Placement(80, 2000, 120), 5) == pytest.approx((2000, 1800, 2200))
    assert STEADY.estimate(Placement(80, 2500, 0), 0) == (2000, 1750, 2250)
    assert STEADY.error(1500, 10) == 320


def test_a_longer_clock_narrows_the_interval_unless_the_engine_needed_it():
    knots = (Knot(0, 0, 160, 200), Knot(1000, 1000, 160, 200))
    projection = dataclasses.replace(STEADY, knots=knots, gain_error=120)
    errors = [projection.error(500, doublings) for doublings in (0, 2.5, 5)]
    assert errors == pytest.approx([160, (160**2 + 60**2) ** 0.5, 200])
    assert projection.error(500, 3, hindered=True) == 200
    assert projection.error(500, 5, hindered=True) == 280


def test_a_bound_stays_a_bound():
    above = STEADY.estimate(Placement(9, bound=Bound("at least", 2500)), 5)
    below = STEADY.estimate(Placement(9, bound=Bound("at most", 0)), 0)
    assert (above, below) == ((None, 2340, None), (None, None, 700))
    assert (ccrl_figure(above).text, ccrl_figure(below).text) == ("at least 2340", "at most 700")
    assert STEADY.estimate(Placement(0), 5) is None


def test_words_leave_out_the_last_digit():
    assert ccrl_figure(Estimate(1843.2, 1648, 2036)).text == "1840 (1650 to 2040)"
