"""A run's PGN file. It may hold other games too, and results.db is always right."""

import contextlib
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from arena.errors import ArenaError, InputError

_GAME_START = b"[Event "
_GAME_END = re.compile(rb"\s(1-0|0-1|1/2-1/2)\s+\Z")


def check_appendable(path: Path) -> None:
    """Raise InputError unless the file can be added to. Creates nothing."""
    place = path if os.access(path, os.F_OK) else path.parent
    if not os.access(place, os.W_OK) or place.is_dir() == (place == path):
        raise InputError(f"Cannot write to {path}. Name a file in a folder that you can write to.")


def append(path: Path, text: str) -> None:
    """Add to the file in one write, so that two runs can share it."""
    with _explained(path), path.open("ab") as file:
        file.write(text.encode())


def reconcile(path: Path, token: str, stored: set[int]) -> set[int]:
    """Drop what a kill or a full disk has spoiled of the run's games, and leave all others as
    they are. Returns the numbers of the `stored` games that the file lacks."""
    if not path.is_file():
        return stored
    with _explained(path):
        with path.open("rb") as file:
            missing = set(stored)
            spoiled = {at for at, game in enumerate(_split(file)) if _spoiled(game, token, missing)}
        if spoiled:
            replace_file(path, _games_except(path, spoiled))
        _end_with_a_blank_line(path)
    return missing


def _split(file: BinaryIO) -> Iterator[bytes]:
    lines: list[bytes] = []
    for line in file:
        torn_start = _GAME_START.startswith(line)
        if lines and (line.startswith(_GAME_START) or torn_start):
            yield b"".join(lines)
            lines.clear()
        lines.append(line)
    yield b"".join(lines)


def _spoiled(game: bytes, token: str, missing: set[int]) -> bool:
    """Whether the game must go. One that stays is struck off `missing`."""
    whole = _GAME_END.search(game[-20:]) is not None
    found = re.search(rb'^\[ArenaGame "(\w+)-(\d+)"\]', game, re.MULTILINE)
    if found is None:  # someone else's, or ours torn before it says so
        ours = b'[Event "arena '
        return not whole and bool(game) and (game.startswith(ours) or ours.startswith(game.strip()))
    if found[1].decode() != token:
        return False
    if whole and int(found[2]) in missing:
        missing.remove(int(found[2]))
        return False
    return True


def replace_file(path: Path, games: Iterable[bytes]) -> None:
    """Write the file anew. If that fails, or is interrupted, the old one is still whole."""
    check_appendable(path)
    with _explained(path):
        if path.exists() and not path.is_file():  # a pipe or a device cannot be swapped
            with path.open("wb") as file:
                file.writelines(games)
            return
        target = path.resolve()
        draft = target.with_name(f"{target.name}.{os.getpid()}.part")
        try:
            with draft.open("wb") as file:
                file.writelines(games)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def _games_except(path: Path, spoiled: set[int]) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from (game for at, game in enumerate(_split(file)) if at not in spoiled)


def _end_with_a_blank_line(path: Path) -> None:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 4))
        tail = file.read().replace(b"\r", b"")
    if tail and not tail.endswith(b"\n\n"):
        append(path, "\n" if tail.endswith(b"\n") else "\n\n")


@contextlib.contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ArenaError(f"Cannot write to {path}: {error.strerror}.") from error
