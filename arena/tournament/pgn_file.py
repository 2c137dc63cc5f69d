"""A run's PGN file. It may hold other games too, and results.db is always right."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from arena.saving import replace_file, write_errors_explained

_GAME_START = re.compile(rb"(\xef\xbb\xbf)?\[Event ")
_GAME_END = re.compile(rb"(\A|\s)(1-0|0-1|1/2-1/2|\*)\s*\Z")
_OUR_START = b'[Event "arena '
_OUR_TAG = re.compile(rb'^\[ArenaGame "(\w+)-(\d+)"\]', re.MULTILINE)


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


def holds_only(path: Path, tokens: set[str]) -> bool:
    """Whether all that is in the file, if there is one, is games of these runs."""
    with write_errors_explained(path):
        if not path.is_file():
            return True
        with path.open("rb") as file:
            marks = (_OUR_TAG.search(game) for game in _split(file) if game.strip())
            return all(mark and mark[1].decode() in tokens for mark in marks)


def _split(file: BinaryIO) -> Iterator[bytes]:
    """Each game with the blank lines after it, and whatever stands between games by itself."""
    lines: list[bytes] = []
    ended = False
    for line in file:
        if not line.isspace():
            if lines and (ended or _GAME_START.match(line)):
                yield b"".join(lines)
                lines.clear()
            ended = _GAME_END.search(line[-20:]) is not None
        lines.append(line)
    yield b"".join(lines)


def _spoiled(game: bytes, token: str, missing: set[int]) -> bool:
    """Whether the game must go. One that stays is struck off `missing`."""
    found, text = _OUR_TAG.search(game), game.strip()
    if found is None:  # someone else's, or ours torn among its tags, and then it is missing
        only_tags = all(line.startswith(b"[") for line in text.splitlines())
        like_ours = text.startswith(_OUR_START) or _OUR_START.startswith(text)
        return bool(missing and text) and only_tags and like_ours
    if found[1].decode() != token:
        return False
    if _GAME_END.search(text[-20:]) and int(found[2]) in missing:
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
