import math

import pytest

from arena.rating.ladder import Placement
from arena.rating.scale import Bound
from arena.rating.self_play import SelfPlay

AT_2000 = SelfPlay(listed=2000, share=0.5, share_error=0.2, error=30)


@pytest.mark.parametrize(("lead", "rating"), [(200, 2100), (-200, 1900)])
def test_a_lead_counts_at_its_share_and_its_doubt_grows_with_it(lead, rating):
    error = math.hypot(30, 40, 50)
    expected = (rating, rating - error, rating + error)
    assert AT_2000.estimate(Placement(40, lead, 100)) == pytest.approx(expected)


def test_equal_versions_have_only_the_lists_error_and_that_of_the_games():
    assert AT_2000.estimate(Placement(40, 0, 80)) == (2000, 1950, 2050)


def test_a_bound_stays_a_bound():
    assert AT_2000.estimate(Placement(9, bound=Bound("at least", 200))) == (None, 2050, None)
    assert AT_2000.estimate(Placement(0)) is None
