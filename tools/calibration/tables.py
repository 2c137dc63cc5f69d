"""The calibration's data, and what it predicts: tab-separated tables in calibration/."""

import csv
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, TypeVar

from pydantic import TypeAdapter

from arena.rating.ladder import PairResult

ROOT = Path(__file__).parent.parent.parent


class Anchor(NamedTuple):
    """A row of anchors.tsv: an engine with a listed rating."""

    engine: str  # the name that it plays under
    name: str
    version: str
    limit: str  # `clock`, or the fixed limit that stands for the listed player
    neural: bool  # it evaluates with a network
    listed: float
    version_match: str  # how sure it is that the list rated this very version
    home: str
    rating_date: str
    rating_source: str


class Climb(NamedTuple):
    """A row of climbs.tsv: an outside engine's run on the ladder."""

    run: str  # its token
    engine: str
    limit: str
    effort: str  # `fixed` or `clock`
    ceiling: float  # as in ClockUse, with 0 for none
    seconds_per_move: float
    speed: float
    overshot_games: int
    forfeited_pairs: int  # these are left out of pairs.tsv
    cost: float = 0.0  # as in ClockUse
    hindrance: str = ""  # the sign for which the run made its clock longer


class Pairs(NamedTuple):
    """A row of pairs.tsv: how many pairs of games gave the player 0, ½, 1, 1½ and 2 points.
    In self-play, an earlier version of the player stands in place of the rung."""

    run: str
    player: str
    rung: str
    ll: int
    ld: int
    dd_wl: int
    wd: int
    ww: int

    def results(self) -> list[PairResult]:
        return [
            PairResult(self.rung, halves / 2)
            for halves, count in enumerate(self[3:])
            for _ in range(count)
        ]


class Gap(NamedTuple):
    """A row of gaps.tsv: the Elo between two rungs, from 15,816 games kept only in this form."""

    upper: str
    lower: str
    gap: float
    error: float  # half of its 95% interval


class Prediction(NamedTuple):
    """A row of predictions.tsv: an anchor's rating, by a fit that left out all of its runs."""

    anchor: str
    limit: str
    default: str  # whether a plain --elo would play it under that limit
    games: int
    ladder: str
    doublings: str
    listed: str
    predicted: str
    miss: str


Row = TypeVar("Row", Anchor, Climb, Gap, Pairs, Prediction)
_FILES = {
    Anchor: "anchors.tsv",
    Climb: "climbs.tsv",
    Gap: "gaps.tsv",
    Pairs: "pairs.tsv",
    Prediction: "predictions.tsv",
}


def read(kind: type[Row]) -> list[Row]:
    with (ROOT / "calibration" / _FILES[kind]).open(encoding="utf-8", newline="") as file:
        return TypeAdapter(list[kind]).validate_python(list(csv.DictReader(file, delimiter="\t")))


def write(kind: type[Row], rows: Iterable[Row]) -> None:
    with (ROOT / "calibration" / _FILES[kind]).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t", lineterminator="\n").writerows([kind._fields, *rows])
