"""From a lead over an earlier version, whose rating is listed, to a rating on the same list.

A lead between two versions on a short clock is not the gap between them on a list.
tools/calibration fits the one to the other; docs/ladder.md has the method.
"""

import math
from dataclasses import dataclass

from arena.rating.ccrl import Estimate
from arena.rating.ladder import Placement

# A larger lead leaves the weaker version too few points to measure it by.
LONGEST_LEAD = 600


@dataclass(frozen=True)
class SelfPlay:
    """Each error is half of a 95% interval."""

    listed: float  # the earlier version's rating
    share: float  # of a lead in self-play, which shows on the list
    share_error: float  # by which one engine's share departs from that
    error: float  # whatever the lead: the list's own, and how the two differ in gain from time

    def estimate(self, lead: Placement) -> Estimate | None:
        """None before the first pair."""
        if lead.level is None:
            return None
        rating = self.listed + self.share * lead.level
        luck = self.share * (lead.error or 0)
        error = math.hypot(self.error, self.share_error * lead.level, luck)
        if lead.bound:
            return Estimate.beyond(lead.bound, rating, error)
        return Estimate(rating, rating - error, rating + error)
