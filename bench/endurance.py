"""What only long runs show: time losses, and growth in memory, time and disk."""

import functools
import re
import statistics
import time
from datetime import datetime
from pathlib import Path

from bench import matches
from bench.harness import Result, Row, program

_GAMES, _FIRST = 100_000, 10_000
_LOG_LINE = re.compile(r"(\S+ \S+) (\d+) \S+ [<>] (go|info .* time (\d+)|bestmove)\b")


def time_losses() -> Result:
    """A loss is the runner's unless the engine's own watch also ran past its clock."""
    engines = [f"{program('stockfish')},option.Hash=1"] * 2
    flags = "--tc=0.2+0.002", "--timemargin=20", "--games=1000"
    with matches.scratch() as folder:
        log = folder / "protocol.log"
        matches.wall_seconds(matches.command(folder, *engines, *flags, f"--log={log}"), True)
        lost = matches.query(
            folder,
            "SELECT colour, transcript FROM forfeits JOIN games ON id = game_id"
            " WHERE ending = 'time'",
        )
        lags = _lags(log)
    ours = sum(not _overran(colour, transcript) for colour, transcript in lost)
    percentiles = statistics.quantiles(lags, n=100)
    return Result(
        ours,
        f"{len(lost)} in all; our clock minus the engine's, over {len(lags):,} moves:"
        f" median {percentiles[49]:.2f} ms, 99th percentile {percentiles[98]:.2f} ms",
    )


def _lags(log: Path) -> list[float]:
    """The engine counts whole milliseconds, which adds about half of one to each."""
    lags, sent, own = [], {}, {}
    with log.open() as lines:
        for found in filter(None, map(_LOG_LINE.match, lines)):
            moment, slot, what, milliseconds = found.groups()
            if what == "go":
                sent[slot] = datetime.fromisoformat(moment)
            elif milliseconds:
                own[slot] = int(milliseconds)
            else:
                waited = datetime.fromisoformat(moment) - sent[slot]
                lags.append(waited.total_seconds() * 1000 - own.pop(slot, 0))
    return lags


def _overran(colour: str, transcript: str) -> bool:
    search = transcript.rpartition("> go ")[2]
    clock = re.search(rf"{colour[0]}time (\d+)", search)
    spent = re.findall(r" time (\d+)", search)
    return bool(clock and spent) and int(spent[-1]) > int(clock[1]) + 20


@functools.cache
def _long_run() -> dict[str, Result]:
    marks = {}
    with matches.scratch() as folder:
        flags = *matches.shallow_stockfish(), f"--games={_GAMES + 100}"
        for count, own in matches.watched(folder, *flags):
            if count in (1, _FIRST, _GAMES - _FIRST, _GAMES):
                marks[count] = (
                    time.perf_counter(),
                    sum(each.memory_info().rss for each in own) / 1e6,
                )
        disk = (folder / "results.db").stat().st_size / (_GAMES + 100) / 1000
    early = (marks[_FIRST][0] - marks[1][0]) / _FIRST * 1000
    late = (marks[_GAMES][0] - marks[_GAMES - _FIRST][0]) / _FIRST * 1000
    small, large = marks[_FIRST][1], marks[_GAMES][1]
    return {
        "memory": Result(large / small, f"{large:.0f} MB against {small:.0f} MB"),
        "time": Result(late / early, f"{late:.1f} ms against {early:.1f} ms"),
        "disk": Result(disk),
    }


def _long_row(name: str, what: str, baseline: str, target: float, unit: str = "x") -> Row:
    what = f"a {_GAMES:,}-game run: {what}"
    return Row(f"long-{name}", what, baseline, target, lambda: _long_run()[name], True, unit)


ROWS = [
    Row("clock", "time losses of ours in 1,000 games at 0.2+0.002", "", 0, time_losses, True, ""),
    _long_row("memory", "memory", f"after {_FIRST:,} games", 1.1),
    _long_row("time", f"time per game of the last {_FIRST:,}", f"the first {_FIRST:,}", 1.1),
    _long_row("disk", "disk per game", "", 3, " kB"),
]
