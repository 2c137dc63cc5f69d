"""Rates the hero by its lead over an earlier version, whose rating is listed."""

from arena.config.run_config import RunConfig
from arena.rating.ccrl import Estimate
from arena.rating.ladder import Placement, Rung
from arena.rating.self_play import LONGEST_LEAD
from arena.rating.standing import Standing
from arena.standings.climb import LadderClimb, Milestones


class SelfPlayClimb(LadderClimb):
    """The earlier version is the only rung, at 0, so the hero's figure is its lead."""

    _reach = LONGEST_LEAD

    def __init__(self, config: RunConfig) -> None:
        super().__init__(config)
        assert self.settings.self_play
        self._self_play = self.settings.self_play
        self.rungs = [Rung(config.engines[1].name, 0)]

    def ccrl(self, found: Placement | None = None) -> Estimate | None:
        return self._self_play.estimate(found or self.placement)

    def milestones(self) -> Milestones:
        return Milestones()

    def _rated(self, hero: Standing) -> Standing:
        """The two stay rated as in a match."""
        return hero
