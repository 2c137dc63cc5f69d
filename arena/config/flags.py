# ruff: noqa: RUF012  (pydantic copies a default list for each instance)
"""Every flag of a run, declared once.

A field of `RunFlags` is an option of the commands, a key of config files and a field of
`api.Settings`. To add a flag, declare it here and use its value in `request.py`.

`arena --help` reads this module, so it must not import pydantic, which is slow to load.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, dataclass_transform, get_type_hints

from arena.system.cores import Priority

DEFAULT_DB = Path("results.db")
PRIORITY_SPAN = 1_000_000  # of the queue, either side of 0


class Flag(NamedTuple):
    help: str
    metavar: str | None = None  # stands for the value in the help
    panel: str | None = None  # the heading that it has in the help
    only: str | tuple[str, ...] | None = None  # the kinds of run that take it, if not all do
    needs: str | None = None  # the flag without which it means nothing

    @property
    def kinds(self) -> tuple[str, ...]:
        """`only` as a tuple, which is empty if every run takes the flag."""
        return (self.only,) if isinstance(self.only, str) else self.only or ()

    def is_for(self, kind: str) -> bool:
        return not self.kinds or kind in self.kinds


class _Checked:
    """pydantic's `Field(**constraints)` and `BeforeValidator(convert)`, imported only on use."""

    def __init__(self, convert: Callable[[Any], Any] = lambda value: value, **constraints: Any):
        self._convert, self._constraints = convert, constraints

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        from pydantic import BeforeValidator, Field

        checks = Field(**self._constraints), BeforeValidator(self._convert)
        return handler.generate_schema(Annotated[source, *checks])


def _as_typed(value: object) -> object:
    """`sprt = [0, 5]` and `tc = 10` mean what `--sprt 0,5` and `--tc 10` do."""
    if isinstance(value, list | tuple):
        return ",".join(map(str, value))
    return str(value) if type(value) in (int, float) else value


# Text that a config file may also give as a number or a list.
Words = Annotated[str, _Checked(_as_typed)]
File = Annotated[Path, _Checked(strict=False)]
OneOrMany = _Checked(lambda value: [value] if isinstance(value, str | Path) else value)

_SPRT, _RATING, _LIMITS = (
    "Sequential test",
    "Rating",
    "Limits (for engines that have none of their own)",
)
_OPENINGS, _ADJUDICATION, _MACHINES, _OUTPUT = "Openings", "Adjudication", "Machines", "Output"
_TUNING, _QUEUE = "Tuning", "Queue"


@dataclass_transform(kw_only_default=True)
class _Fields:
    """Tells type checkers that the fields of a subclass are arguments of `Settings(...)`."""


class RunFlags(_Fields):
    """The help lists the flags in this order."""

    heroes: Annotated[
        int, Flag("The first N engines each play the rest. Default: 1.", "N", only="gauntlet")
    ] = 1
    games: Annotated[
        int | None,
        Flag("Per pairing. Default: 100; in a tune, 10,000.", "N"),
    ] = None
    missing: Annotated[
        bool,
        Flag(
            "Play only the games that the database lacks for these players and conditions.",
            only=("gauntlet", "tournament"),
        ),
    ] = False
    swiss: Annotated[
        int | None,
        Flag(
            "Pair engines with like scores for this many rounds, of 2 --games each by default.",
            "ROUNDS",
            only="tournament",
        ),
    ] = None
    knockout: Annotated[
        bool,
        Flag("The winner of each match, of 2 --games by default, goes on.", only="tournament"),
    ] = False
    each: Annotated[list[str], OneOrMany, Flag("Set this on every engine.", "KEY=VALUE")] = []
    seed: Annotated[int | None, Flag("The same seed gives the same games.", "N")] = None
    note: Annotated[str | None, Flag("What this run is for; `arena runs` shows it.", "TEXT")] = None
    encoding: Annotated[
        str | None, Flag("Of files that are not Unicode, such as cp1250. Default: a guess.", "NAME")
    ] = None

    sprt: Annotated[
        Words | None,
        Flag("Play until one bound is accepted; --games caps it.", "ELO0,ELO1", _SPRT, "match"),
    ] = None
    alpha: Annotated[
        float, Flag("Risk of wrongly accepting ELO1. Default: 0.05.", "P", _SPRT, "match", "sprt")
    ] = 0.05
    beta: Annotated[
        float, Flag("Risk of wrongly accepting ELO0. Default: 0.05.", "P", _SPRT, "match", "sprt")
    ] = 0.05
    sprt_model: Annotated[
        str, Flag("normalized (default), logistic, bayesian.", "MODEL", _SPRT, "match", "sprt")
    ] = "normalized"

    elo: Annotated[
        bool,
        Flag(
            "Rate the first engine; with no opponents, predict its CCRL Blitz rating.",
            panel=_RATING,
            only="gauntlet",
        ),
    ] = False
    precision: Annotated[
        float | None,
        Flag(
            "Stop once the 95% error is this small. Default: 50.",
            "ELO",
            _RATING,
            "gauntlet",
        ),
    ] = None
    time: Annotated[
        Words | None,
        Flag("Spend this long, such as 1h, on a narrower interval.", "TIME", _RATING, "gauntlet"),
    ] = None
    earlier: Annotated[
        str | None,
        Flag("Play this earlier version, not the ladder.", "ENGINE", _RATING, "gauntlet", "listed"),
    ] = None
    listed: Annotated[
        float | None,
        _Checked(ge=0, le=5000),
        Flag("That version's rating on CCRL Blitz.", "ELO", _RATING, "gauntlet", "earlier"),
    ] = None
    ladder: Annotated[
        File | None, Flag("Use this ladder of rated opponents.", "FILE", _RATING, "gauntlet")
    ] = None

    params: Annotated[
        File | None,
        Flag("The parameters, in OpenBench's or fishtest's form.", "FILE", _TUNING, "tune"),
    ] = None
    param: Annotated[
        list[str],
        OneOrMany,
        Flag(
            "An option, with the engine's range; or a line of that file.", "NAME", _TUNING, "tune"
        ),
    ] = []
    lag: Annotated[
        int | None,
        _Checked(ge=1, le=10_000),
        Flag("Most pairs in play at once. Default: games / 80, at least 16.", "N", _TUNING, "tune"),
    ] = None

    tc: Annotated[
        Words | None,
        Flag(
            "Time control in seconds: 10+0.1, or 40/2:30 for 40 moves in 2.5 minutes.",
            "TC",
            _LIMITS,
        ),
    ] = None
    movetime: Annotated[float | None, Flag("Time per move.", "SECONDS", _LIMITS)] = None
    depth: Annotated[int | None, Flag("Depth per move.", "PLIES", _LIMITS)] = None
    nodes: Annotated[int | None, Flag("Nodes per move.", "N", _LIMITS)] = None
    timemargin: Annotated[
        float | None, _Checked(ge=0), Flag("Let a move overrun its time by this.", "MS", _LIMITS)
    ] = None
    watchdog: Annotated[
        float | None,
        _Checked(gt=0),
        Flag("Time allowed for a move with no clock. Default: 120.", "SECONDS", _LIMITS),
    ] = None

    openings: Annotated[
        File | None,
        Flag(
            "An EPD, PGN or Polyglot book; or unbalanced or startpos, which are built in.",
            "FILE",
            _OPENINGS,
        ),
    ] = None
    order: Annotated[
        Literal["random", "sequential"] | None,
        Flag("sequential (a book's default) or random.", "ORDER", _OPENINGS),
    ] = None
    start: Annotated[int, Flag("Begin at this opening, from 1.", "N", _OPENINGS)] = 1
    plies: Annotated[int | None, Flag("Cut openings to this length.", "N", _OPENINGS)] = None
    random_plies: Annotated[
        int | None,
        Flag("Add this many random moves to each opening, or to the start.", "N", _OPENINGS),
    ] = None
    unpaired: Annotated[
        bool,
        Flag("Play each opening once, as self-play for data should.", None, _OPENINGS, "match"),
    ] = False
    chess960: Annotated[bool, Flag("Play Chess960.", panel=_OPENINGS)] = False

    draw: Annotated[
        Words | None,
        Flag("From move FROM, draw after N moves within CP of 0.", "FROM,N,CP", _ADJUDICATION),
    ] = None
    resign: Annotated[
        Words | None, Flag("Lose after N moves at CP or more behind.", "N,CP", _ADJUDICATION)
    ] = None
    one_sided: Annotated[
        bool, Flag("Resign without the winner agreeing.", panel=_ADJUDICATION, needs="resign")
    ] = False
    max_moves: Annotated[
        int | None, _Checked(gt=0), Flag("Draw after this many moves.", "N", _ADJUDICATION)
    ] = None
    syzygy: Annotated[
        list[File], OneOrMany, Flag("End games by these tablebases.", "FOLDER", _ADJUDICATION)
    ] = []

    queue: Annotated[
        bool | None, Flag("Do not play now: leave it to `arena queue work`.", panel=_QUEUE)
    ] = None
    queue_priority: Annotated[
        int | None,
        _Checked(ge=-PRIORITY_SPAN, le=PRIORITY_SPAN),
        Flag("The highest is played first. Default: 0.", "N", _QUEUE, needs="queue"),
    ] = None
    on_end: Annotated[
        str | None, Flag("Run this at the end, with ARENA_VERDICT set.", "COMMAND", _QUEUE)
    ] = None

    concurrency: Annotated[
        int | None, Flag("Games at once. Default: one for each core.", "N", _MACHINES)
    ] = None
    affinity: Annotated[
        Words | None, Flag("Pin games to cores: all, or 3,5,7-11.", "CORES", _MACHINES)
    ] = None
    priority: Annotated[Priority, Flag("idle, low, normal or high.", "LEVEL", _MACHINES)] = "normal"
    cluster: Annotated[
        str | None, Flag("Play on this Dask scheduler's workers.", "ADDRESS", _MACHINES)
    ] = None
    tls_ca: Annotated[
        File | None,
        Flag("The cluster's certificate authority.", "FILE", _MACHINES, needs="cluster"),
    ] = None
    tls_cert: Annotated[
        File | None, Flag("This client's certificate.", "FILE", _MACHINES, needs="cluster")
    ] = None
    tls_key: Annotated[
        File | None, Flag("This client's private key.", "FILE", _MACHINES, needs="cluster")
    ] = None

    pace: Annotated[
        float | None,
        _Checked(ge=0, le=600),
        Flag("Show each move for this long. It changes no clock or result.", "SECONDS", _OUTPUT),
    ] = None
    verbose: Annotated[
        bool, Flag("Show every statistic, each with its meaning.", panel=_OUTPUT)
    ] = False
    db: Annotated[File, Flag("The database. Default: results.db.", "FILE", _OUTPUT)] = DEFAULT_DB
    pgn: Annotated[File | None, Flag("Also append the games to this file.", "FILE", _OUTPUT)] = None
    pgn_extras: Annotated[
        Words | None,
        Flag("More in each move's comment: nodes,seldepth,timeleft,pv.", "LIST", _OUTPUT),
    ] = None
    epd: Annotated[File | None, Flag("Append each game's last position.", "FILE", _OUTPUT)] = None
    log: Annotated[File | None, Flag("Append all engine input and output.", "FILE", _OUTPUT)] = None


FLAGS: dict[str, Flag] = {
    name: hint.__metadata__[-1]
    for name, hint in get_type_hints(RunFlags, include_extras=True).items()
}


def spelling(name: str) -> str:
    """The field `max_moves` is the flag `--max-moves`."""
    return f"--{name.replace('_', '-')}"
