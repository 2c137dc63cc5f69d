"""What the dashboard costs a run, and how soon `arena analyse` answers."""

import contextlib
import os
import subprocess
import sys
import tempfile
import termios
from functools import partial

from bench.harness import Result, Row, alternate, cpu_seconds, program

_ARENA = [sys.executable, "-m", "arena"]
_GAMES = 600
_WINDOW = (40, 124)  # rows, columns


def _match_seconds(term: str) -> float:
    """CPU time, which is what limits a run that keeps its cores busy. Both runs write to a
    terminal; on a dumb one, arena prints plain lines."""
    engine = f"{program('stockfish')},depth=1"
    command = [*_ARENA, "match", engine, engine + ",option.Hash=1", "--games", str(_GAMES)]

    def play() -> None:
        master, slave = os.openpty()
        termios.tcsetwinsize(slave, _WINDOW)
        with tempfile.TemporaryDirectory() as folder:
            run = subprocess.Popen(
                [*command, "--concurrency", "2", "--seed", "1", "--db", f"{folder}/results.db"],
                stdin=slave,
                stdout=slave,
                env=os.environ | {"TERM": term, "COLORTERM": "truecolor"},
                stderr=subprocess.DEVNULL,
            )
            os.close(slave)
            with contextlib.suppress(OSError):  # how a closed terminal ends
                while os.read(master, 1 << 16):
                    pass
            os.close(master)
            if run.wait():
                raise subprocess.CalledProcessError(run.returncode, command)

    return cpu_seconds(play)


def _dashboard() -> Result:
    timers = (partial(_match_seconds, term) for term in ("xterm-256color", "dumb"))
    watched, plain = alternate(*timers, rounds=5)
    detail = f"{watched:.2f} s of CPU against {plain:.2f} s for {_GAMES} games"
    return Result(watched / plain, detail)


def _command_seconds(*command: str) -> float:
    return cpu_seconds(lambda: subprocess.run(command, check=True, capture_output=True))


def _analyse() -> Result:
    # Sargon's book would answer the starting position without a search.
    fen = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3"
    ours = partial(_command_seconds, *_ARENA, "analyse", fen, "-e", "sargon", "--depth", "1")
    ours()  # warms the cache
    analyse, numba = alternate(
        ours, partial(_command_seconds, sys.executable, "-c", "import numba"), rounds=5
    )
    return Result(analyse / numba, f"{analyse:.2f} s against {numba:.2f} s")


ROWS = [
    Row("dashboard", "a run with the dashboard", "the same without", 1.03, _dashboard, True),
    Row("analyse", "a warm analyse -e sargon --depth 1", "importing numba", 4, _analyse, True),
]
