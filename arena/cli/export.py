import os
from pathlib import Path
from typing import Annotated

import typer

from arena.cli.options import DEFAULT_DB, Db, Json


def command(
    run: Annotated[int | None, typer.Argument(help="The run. Default: the latest.")] = None,
    pgn: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The file to write. Default: standard output."),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace a file even if it holds other games.")
    ] = False,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Write a run's games as PGN.

    Example: arena export --pgn games.pgn
    """
    import json
    import sys

    from arena.errors import InputError
    from arena.game.pgn import game_pgn
    from arena.saving import replace_file
    from arena.store.database import reading
    from arena.store.games import load_games
    from arena.store.runs import find_run, list_runs
    from arena.text import counted, printable
    from arena.tournament.pgn_file import holds_only

    if as_json and pgn is None:
        raise InputError("--json needs --pgn FILE, since both would use standard output.")
    with reading(db) as results:
        found = find_run(results, run)
        games = (
            game_pgn(game.record, game.tags).encode() for game in load_games(results, found.id)
        )
        if pgn is None:
            sys.stdout.buffer.writelines(games)
            return
        if os.path.realpath(pgn) == os.path.realpath(db):
            raise InputError(f"{pgn} is the database. Name another file with --pgn.")
        if not (force or holds_only(pgn, {each.token for each in list_runs(results)})):
            raise InputError(
                f"{pgn} holds something that {db} does not, which would be lost."
                " Name another file, or add --force to replace it."
            )
        replace_file(pgn, games)
    if as_json:
        print(json.dumps({"run": found.id, "games": found.games, "pgn": str(pgn)}))
    else:
        print(f"Wrote {counted(found.games, 'game')} of run {found.id} to {printable(str(pgn))}.")
