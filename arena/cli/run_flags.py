"""The flags that match, gauntlet and tournament share. Their names are those of `Settings`."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from arena.cli.options import Depth, Json, Movetime, Nodes, Tc

ENGINE_HELP = "Each is WHAT[,key=value...]: a built-in name, a program or a quoted command."

_LIMITS = "Limits (an engine's own override these)"
_OPENINGS, _ADJUDICATION, _MACHINES, _OUTPUT = "Openings", "Adjudication", "Machines", "Output"


def flag(help_text: str, metavar: str | None = None, panel: str | None = None) -> Any:
    return typer.Option(help=help_text, metavar=metavar, rich_help_panel=panel, show_default=False)


def switch(name: str, help_text: str, panel: str | None = None) -> Any:
    return typer.Option(name, help=help_text, rich_help_panel=panel)


Concurrency = Annotated[int | None, flag("Games at once. Default: one a core.", "N", _MACHINES)]
Cluster = Annotated[
    str | None, flag("Play on this Dask scheduler's workers.", "ADDRESS", _MACHINES)
]
TlsCa = Annotated[Path | None, flag("The cluster's certificate authority.", "FILE", _MACHINES)]
TlsCert = Annotated[Path | None, flag("This client's certificate.", "FILE", _MACHINES)]
TlsKey = Annotated[Path | None, flag("This client's private key.", "FILE", _MACHINES)]
Pgn = Annotated[Path | None, flag("Also append the games to this file.", "FILE", _OUTPUT)]


def _shared(
    games: Annotated[
        int | None, flag("Games for each pairing (100); with --sprt or the ladder, a cap.", "N")
    ] = None,
    config: Annotated[Path | None, flag("A TOML file of engines and flags.", "FILE")] = None,
    each: Annotated[list[str] | None, flag("Set this on every engine.", "KEY=VALUE")] = None,
    seed: Annotated[int | None, flag("The same seed gives the same games.", "N")] = None,
    tc: Tc = None,
    movetime: Movetime = None,
    depth: Depth = None,
    nodes: Nodes = None,
    timemargin: Annotated[
        float | None, flag("Forgive an overrun this long.", "MS", _LIMITS)
    ] = None,
    watchdog: Annotated[
        float | None, flag("Longest move without a clock. Default: 120.", "SECONDS", _LIMITS)
    ] = None,
    openings: Annotated[
        Path | None, flag("An EPD, PGN or Polyglot book, plain, gzip or zip.", "FILE", _OPENINGS)
    ] = None,
    order: Annotated[
        str | None, flag("sequential (a book's default) or random.", "ORDER", _OPENINGS)
    ] = None,
    start: Annotated[int | None, flag("Begin at this opening, from 1.", "N", _OPENINGS)] = None,
    plies: Annotated[int | None, flag("Cut openings to this length.", "N", _OPENINGS)] = None,
    chess960: Annotated[bool, switch("--chess960", "Play Chess960.", _OPENINGS)] = False,
    draw: Annotated[
        str | None,
        flag("From move FROM, draw after N moves within CP of 0.", "FROM,N,CP", _ADJUDICATION),
    ] = None,
    resign: Annotated[
        str | None, flag("Lose after N moves at CP or more behind.", "N,CP", _ADJUDICATION)
    ] = None,
    one_sided: Annotated[
        bool, switch("--one-sided", "Resign without the winner agreeing.", _ADJUDICATION)
    ] = False,
    max_moves: Annotated[
        int | None, flag("Draw after this many moves.", "N", _ADJUDICATION)
    ] = None,
    syzygy: Annotated[
        list[Path] | None, flag("End games by these tablebases.", "FOLDER", _ADJUDICATION)
    ] = None,
    concurrency: Concurrency = None,
    affinity: Annotated[
        str | None, flag("Pin games to cores: all, or 3,5,7-11.", "CORES", _MACHINES)
    ] = None,
    priority: Annotated[str | None, flag("idle, low, normal or high.", "LEVEL", _MACHINES)] = None,
    cluster: Cluster = None,
    tls_ca: TlsCa = None,
    tls_cert: TlsCert = None,
    tls_key: TlsKey = None,
    db: Annotated[Path | None, flag("The database. Default: results.db.", "FILE", _OUTPUT)] = None,
    pgn: Pgn = None,
    epd: Annotated[Path | None, flag("Append each last position here.", "FILE", _OUTPUT)] = None,
    log: Annotated[Path | None, flag("Append the timestamped protocol.", "FILE", _OUTPUT)] = None,
    as_json: Json = False,
) -> None: ...


def with_run_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Show typer the shared flags in place of the command's `**flags`."""
    *own, _ = inspect.signature(command).parameters.values()
    shared = inspect.signature(_shared).parameters.values()
    command.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
    command.__annotations__ |= _shared.__annotations__
    return command
