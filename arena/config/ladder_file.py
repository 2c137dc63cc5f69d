"""Reads a ladder file: engines of known rating, called rungs."""

import itertools
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from arena.config.engines import named_engines
from arena.config.events import Climb
from arena.config.flags import Words
from arena.config.settings import Strict, read_toml
from arena.errors import InputError
from arena.players.spec import EngineSpec
from arena.rating.ccrl import Knot, Projection
from arena.shipped import shipped


class CcrlTable(Strict):
    """A ladder file's `[ccrl]` table: a `Projection`, with each knot as a row of four numbers."""

    gain: float
    gain_slope: Annotated[float, Field(alias="gain-slope", ge=-1000, le=1000)]
    usual_doublings: Annotated[float, Field(alias="usual-doublings", gt=0)]
    gain_error: Annotated[float, Field(alias="gain-error", ge=0)] = 0.0
    curve: Annotated[
        list[Annotated[list[float], Field(min_length=4, max_length=4)]], Field(min_length=2)
    ]


class SelfPlayTable(Strict):
    """A ladder file's `[self-play]` table: a `SelfPlay`, but for the listed rating."""

    share: Annotated[float, Field(gt=0)]
    share_error: Annotated[float, Field(alias="share-error", ge=0)]
    error: Annotated[float, Field(ge=0)]


class LadderFile(Strict):
    """The rungs, written like a config file's engines but with `elo`, and their calibration."""

    scale: str
    scale_error: Annotated[float, Field(ge=0)] = 0.0
    speed: Annotated[float, Field(gt=0)] | None = None  # of the calibrating machine
    tc: Words | None = None  # the default clock, on a machine of that speed
    pause: Annotated[float, Field(ge=0, le=10)] = Climb.pause
    ccrl: CcrlTable | None = None
    self_play: SelfPlayTable | None = None
    engines: dict[str, dict[str, Any]]
    errors: dict[str, Annotated[float, Field(ge=0)]] = Field(default_factory=dict)
    signatures: dict[str, str] = Field(default_factory=dict)

    def projection(self) -> Projection | None:
        table = self.ccrl
        if table is None or self.speed is None:
            return None
        knots = tuple(Knot(*row) for row in table.curve)
        gains = table.gain, table.gain_slope
        return Projection(self.speed, *gains, table.usual_doublings, knots, table.gain_error)


def read_ladder(
    path: Path | None = None, encoding: str | None = None
) -> tuple[LadderFile, list[EngineSpec]]:
    """The file, by default the shipped one, and its rungs. Raises InputError."""
    path = path or shipped("configs") / "ladder.toml"
    ladder = LadderFile.checked(read_toml(path, encoding), path)
    if ladder.ccrl:
        if ladder.speed is None:
            raise InputError(f"{path}: a ladder with a [ccrl] table needs `speed` too.")
        steps = itertools.pairwise(ladder.ccrl.curve)
        if not all(high[0] > low[0] and high[1] >= low[1] for low, high in steps):
            raise InputError(f"{path}: the rows of ccrl.curve must rise from each to the next.")
    return ladder, list(named_engines(ladder.engines, path).values())
