"""The files that analysis writes."""

import os
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, cast

from arena.analysis.job import Job, PositionJob
from arena.errors import InputError
from arena.game.positions import write_sargon_board
from arena.saving import check_appendable, replace_file

if TYPE_CHECKING:
    from arena.analysis.games import GamesJob

_SUFFIXES = (".pgn", ".gz", ".zip", ".txt")


@dataclass(frozen=True)
class Output:
    """Where the annotated games go."""

    job: "GamesJob"
    path: Path

    @classmethod
    def of(cls, job: Job, source: Path, asked: Path | None) -> "Output | None":
        """Checked before any work is done. Unless `asked`, it is a file that does not exist yet."""
        if job.kind != "games":
            if asked:
                raise InputError("--pgn takes the annotated games, so POSITION must be a PGN file.")
            return None
        path = asked or _new_name(source)
        if path.suffix.lower() in (".gz", ".zip"):
            raise InputError(f"The annotated games are plain text: name a .pgn file, not {path}.")
        check_appendable(path)
        return cls(cast("GamesJob", job), path)

    def save(self) -> Path | None:
        """Nothing is written unless a move was annotated, and a failure spares the old file."""
        if not self.job.done:
            return None
        replace_file(self.path, [self.job.pgn().encode(errors="replace")])
        return self.path


def _new_name(source: Path) -> Path:
    """NAME-annotated.pgn, or else NAME-annotated-2.pgn and so on, in the working folder."""
    name = Path(source.name)
    while name.suffix.lower() in _SUFFIXES:
        name = Path(name.stem)
    paths = (Path(f"{name}-annotated{f'-{copy}' * (copy > 1)}.pgn") for copy in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def save_board(job: Job, path: Path) -> None:
    if not isinstance(job, PositionJob):
        raise InputError("--sargon-board writes one position, not a suite or a PGN file.")
    replace_file(path, [write_sargon_board(job.board)])
