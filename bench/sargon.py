"""Sargon against the original, on the same trees."""

import csv
from collections.abc import Callable
from pathlib import Path

from bench.harness import Result, Row, against_original, cpu_seconds

_RECORDED = Path(__file__).parent.parent / "tests/engines/sargon/data/sargon-bench.tsv"
_PAWN_ENDING = {
    "fen": "8/3k4/8/8/3PK3/8/8/8 w - - 0 1",
    "depth": "13",
    "move": "e4d5",
    "evaluations": "3406396",
    "cpu_seconds": "93.3",
}


def _player(rows: list[dict[str, str]]) -> Callable[[], None]:
    import chess

    from engines.interface import Limits, Stop
    from engines.sargon import INFO

    engine = INFO.create()
    engine.prepare()

    def play() -> None:
        for row in rows:
            engine.new_game()
            limits = Limits(depth=int(row["depth"]))
            line = engine.search(chess.Board(row["fen"]), limits, Stop(), lambda line: None)
            assert (line.pv[0].uci(), line.nodes) == (row["move"], int(row["evaluations"]))

    return play


def _measure(rows: list[dict[str, str]]) -> Result:
    play = _player(rows)
    original = sum(float(row["cpu_seconds"]) for row in rows)
    return against_original(original, lambda: cpu_seconds(play))


def _bench() -> Result:
    with _RECORDED.open(newline="") as file:
        return _measure(list(csv.DictReader(file, delimiter="\t")))


ROWS = [
    Row("sargon-bench", "Sargon, 12 positions at depths 6 to 8", "the original", 70, _bench),
    Row(
        "sargon-ending",
        "Sargon, a pawn ending at depth 13",
        "the original",
        200,
        lambda: _measure([_PAWN_ENDING]),
    ),
]
