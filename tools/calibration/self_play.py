"""Fits how much of a lead over an earlier version shows on the list."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from arena.rating.ladder import Placement, Rung, place
from arena.rating.scale import Z95
from arena.rating.self_play import LONGEST_LEAD, SelfPlay
from tools.calibration.tables import Anchor, Pairs

# What is assumed before the games, each as a standard deviation.
_LISTING = 25  # Elo, of the difference between two listed ratings
# Games among the rungs, which are versions of one engine too, exaggerate their gaps by a tenth.
_SHARE, _SHARE_DOUBT = 0.9, 0.2
_SPREAD = 0.2  # of the engines' shares about the usual one; the games may show less
# Elo that one version gains more than the other from the list's longer clock, which no lead on ours
# can show. It is what unrelated engines stray by in that way; the games may show less.
_DRIFT = 60
_SHARES, _SPREADS, _DRIFTS = np.meshgrid(
    np.linspace(0.2, 2, 61), np.linspace(0, 4 * _SPREAD, 33), np.linspace(0, 3 * _DRIFT, 19)
)


class Versions(NamedTuple):
    """Two anchors that are versions of one engine."""

    later: Anchor
    earlier: Anchor
    lead: Placement

    @property
    def gap(self) -> float:
        """On the list."""
        return self.later.listed - self.earlier.listed


def versions(anchors: Sequence[Anchor], pairs: Sequence[Pairs]) -> Iterator[Versions]:
    named, results = {anchor.engine: anchor for anchor in anchors}, defaultdict(list)
    for row in pairs:
        results[row.player, row.rung] += row.results()
    for (later, earlier), played in results.items():
        lead = place([Rung(earlier, 0)], played, reach=LONGEST_LEAD)
        if lead.elo is not None:
            yield Versions(named[later], named[earlier], lead)


def fit_self_play(met: Sequence[Versions], listed: float = 0) -> SelfPlay:
    """So few engines leave much in doubt, so every share, spread and drift is weighted by its
    likelihood, in place of taking the likeliest."""
    surprise = (_SPREADS / _SPREAD) ** 2 + ((_SHARES - _SHARE) / _SHARE_DOUBT) ** 2
    surprise += (_DRIFTS / _DRIFT) ** 2
    at_any_lead = _LISTING**2 + _DRIFTS**2
    for each in met:
        lead, luck = each.lead.elo, each.lead.error / Z95
        variance = at_any_lead + (_SPREADS * lead) ** 2 + (_SHARES * luck) ** 2
        surprise += (each.gap - _SHARES * lead) ** 2 / variance + np.log(variance)
    weights = np.exp((surprise.min() - surprise) / 2)
    share = np.average(_SHARES, weights=weights)
    doubt = np.sqrt(np.average((_SHARES - share) ** 2 + _SPREADS**2, weights=weights))
    error = round(Z95 * np.sqrt(np.average(at_any_lead, weights=weights)))
    return SelfPlay(listed, round(float(share), 2), round(float(Z95 * doubt), 2), error)
