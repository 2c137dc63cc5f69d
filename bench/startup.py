"""How soon a command answers."""

import functools
import sys

from bench.harness import Result, Row, alternate
from bench.matches import ARENA, wall_seconds


def _against_import(arguments: list[str], modules: str) -> Result:
    commands = [*ARENA, *arguments], [sys.executable, "-c", f"import {modules}"]
    wall_seconds(commands[0])  # warms the caches
    ours, theirs = alternate(
        *(functools.partial(wall_seconds, each) for each in commands), rounds=7
    )
    return Result(ours / theirs, f"{ours:.2f} s against {theirs:.2f} s")


ROWS = [
    Row(
        "start-help",
        "arena --help",
        "importing typer and rich",
        2,
        lambda: _against_import(["--help"], "typer, rich.console"),
        at_most=True,
    ),
    Row(
        "start-analyse",
        "a warm analyse -e sargon --depth 1",
        "importing numba",
        4,
        lambda: _against_import(["analyse", "startpos", "-e", "sargon", "--depth=1"], "numba"),
        at_most=True,
    ),
]
