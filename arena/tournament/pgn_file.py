"""A run's PGN file. It may hold other games too, and results.db is always right."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from arena.saving import replace_file, write_errors_explained

_GAME_START = b"[Event "
_GAME_END = re.compile(rb"\s(1-0|0-1|1/2-1/2)\s+\Z")


def append(path: Path, text: str) -> None:
    """Add to the file in one write, so that two runs can share it."""
    with write_errors_explained(path), path.open("ab") as file:
        file.write(text.encode())


def reconcile(path: Path, token: str, stored: set[int]) -> set[int]:
    """Drop what a kill or a full disk has spoiled of the run's games, and leave all others as
    they are. Returns the numbers of the `stored` games that the file lacks."""
    if not path.is_file():
        return stored
    with write_errors_explained(path):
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


def _games_except(path: Path, spoiled: set[int]) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from (game for at, game in enumerate(_split(file)) if at not in spoiled)


def _end_with_a_blank_line(path: Path) -> None:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 4))
        tail = file.read().replace(b"\r", b"")
    if tail and not tail.endswith(b"\n\n"):
        append(path, "\n" if tail.endswith(b"\n") else "\n\n")
