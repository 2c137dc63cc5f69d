"""How long an engine may think: a time control, a time per move, a depth, a node count."""

import math
import re
from dataclasses import dataclass
from typing import Self

from arena.errors import InputError

LONGEST = 10_000_000  # seconds; keeps milliseconds exact in every engine's integers
# A flagged engine is awaited for these seconds more, to tell a late answer from none.
GRACE = 0.25
MAX_DEPTH = 1000
MAX_NODES = 10**15

_NUMBER = r"\d+\.?\d*|\.\d+"
_TIME_CONTROL = re.compile(
    rf"(?:(?:(?P<moves>\d{{1,6}})|inf|infinite)/)?(?:(?P<minutes>\d+):)?(?P<seconds>{_NUMBER})s?"
    rf"(?:\+(?P<increment>{_NUMBER})s?)?",
    re.ASCII | re.IGNORECASE,
)


def _seconds(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")


@dataclass(frozen=True)
class TimeControl:
    """`base` seconds, given again every `moves` moves, and `increment` after each move."""

    base: float
    increment: float = 0.0
    moves: int | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read cutechess's grammar, `[moves/]time[+increment]`. As in fastchess, the moves may
        be `inf`, and a number of seconds may end in `s`."""
        if found := _TIME_CONTROL.fullmatch(text.strip()):
            base = round(60 * float(found["minutes"] or 0) + float(found["seconds"]), 3)
            increment = round(float(found["increment"] or 0), 3)
            moves = int(found["moves"]) if found["moves"] else None
            if 0 < base + increment <= LONGEST and moves != 0:
                return cls(base, increment, moves)
        raise InputError(
            f"'{text}' is not a time control. Write [moves/]time[+increment], with a time above 0"
            " in seconds or minutes:seconds, such as 10+0.1 or 40/2:30."
        )

    @property
    def per_move(self) -> float:
        """The seconds that it has for each move of a long game."""
        return self.base / (self.moves or 100) + self.increment

    def scaled(self, factor: float) -> Self:
        base, increment = round(self.base * factor, 3), round(self.increment * factor, 3)
        return type(self)(base, increment, self.moves)

    def __str__(self) -> str:
        moves = f"{self.moves}/" if self.moves else ""
        increment = f"+{_seconds(self.increment)}" if self.increment else ""
        return f"{moves}{_seconds(self.base)}{increment}"


@dataclass(frozen=True)
class Limit:
    """The search ends at whichever part is reached first. An empty limit is false."""

    tc: TimeControl | None = None
    movetime: float | None = None
    depth: int | None = None
    nodes: int | None = None

    def __post_init__(self) -> None:
        if self.tc and self.movetime is not None:
            raise InputError("Give a time control or a time per move, not both.")
        for what, value, least, most in (
            ("time per move", self.movetime, 0.001, LONGEST),
            ("depth", self.depth, 1, MAX_DEPTH),
            ("node count", self.nodes, 1, MAX_NODES),
        ):
            if value is not None and not (least <= value <= most and math.isfinite(value)):
                raise InputError(f"The {what} must be from {least} to {most:,}, not {value}.")

    @classmethod
    def parse(
        cls,
        tc: str | None = None,
        movetime: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
    ) -> Self:
        """From the user's words; the time control `inf` means no clock."""
        untimed = tc is None or tc.strip().lower() in ("inf", "infinite")
        return cls(None if untimed else TimeControl.parse(str(tc)), movetime, depth, nodes)

    @property
    def timed(self) -> bool:
        return self.tc is not None or self.movetime is not None

    def scaled(self, factor: float) -> Self:
        """The same limit on a machine that needs `factor` times as long."""
        movetime = self.movetime and max(0.001, round(self.movetime * factor, 3))
        return type(self)(self.tc and self.tc.scaled(factor), movetime, self.depth, self.nodes)

    def __bool__(self) -> bool:
        return self.timed or self.depth is not None or self.nodes is not None

    def __str__(self) -> str:
        """In the keys of an engine spec: `tc=10+0.1,depth=8`."""
        movetime = self.movetime and _seconds(self.movetime)
        parts = {"tc": self.tc, "st": movetime, "depth": self.depth, "nodes": self.nodes}
        return ",".join(f"{key}={value}" for key, value in parts.items() if value)


DEFAULT_LIMIT = Limit(TimeControl(4, 0.04))
