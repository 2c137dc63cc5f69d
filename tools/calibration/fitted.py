"""All that is fitted to the tables in calibration/."""

from functools import cached_property

from arena.config.engines import named_engines
from arena.config.settings import ConfigFile
from arena.rating.ccrl import Projection
from arena.rating.scale import Z95
from tools.calibration import curve, tables
from tools.calibration.rungs import space_rungs
from tools.calibration.self_play import versions
from tools.calibration.tables import ROOT, Anchor, Climb, Gap, Pairs

WRAPPED = "-hindered"  # ends the name of an anchor that played through hinder.py


class Calibration:
    def __init__(self) -> None:
        path = ROOT / "configs/calibration.toml"
        self.engines = named_engines(ConfigFile.read(path).engines, path)
        self.anchors, self.climbs, pairs = map(tables.read, (Anchor, Climb, Pairs))
        self.pairs = [row for row in pairs if row.rung in self.engines]
        self.versions = list(
            versions(self.anchors, [r for r in pairs if r.rung not in self.engines])
        )
        self.rungs, self.stretch = space_rungs(
            [*self.engines.values()], self.pairs, self.climbs, tables.read(Gap)
        )
        self.measured = self._measured(self.anchors)
        self.fit = curve.Fit(self.measured)

    @cached_property
    def projection(self) -> Projection:
        return self.fit.projection()

    @cached_property
    def checks(self) -> list[curve.Check]:
        return list(curve.leave_each_out(self.measured, self.fit))

    @property
    def default_checks(self) -> list[curve.Check]:
        """One for each anchor: as a plain `--elo` would rate it."""
        return [check for check in self.checks if check.measurement.is_default]

    @property
    def wrapped(self) -> list[curve.Measurement]:
        """These are not fitted."""
        return self._measured([a._replace(engine=a.engine + WRAPPED) for a in self.anchors])

    def sampling_error(self, measured: curve.Measurement) -> float:
        """The standard deviation that the luck of its games gives a prediction."""
        found, rating = measured.placement, self.projection.rating
        low, high = (rating(found.elo + sign * found.error, measured.doublings) for sign in (-1, 1))
        return (high - low) / 2 / Z95

    def _measured(self, anchors: list[Anchor]) -> list[curve.Measurement]:
        return list(curve.measurements(anchors, self.climbs, self.pairs, self.rungs))
