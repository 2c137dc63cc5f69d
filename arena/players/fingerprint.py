"""Which files make up an engine, and a hash that changes when any of them does."""

import functools
import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from arena.errors import InputError
from arena.players.program import engine_word, is_file, locate
from arena.players.spec import EngineSpec
from engines.catalog import ENGINES

# A file that an engine writes is no part of it, or every game would make it a new player.
_WRITTEN = re.compile(
    r"(?<![a-z])(logs?|debug|trace|pids?|out|output|tt|hash|learn|learning|experience)(file)?"
    r"(?![a-z])",
    re.IGNORECASE,
)


class _Word(NamedTuple):
    """Part of an engine's settings: some text, then the file that it names, if any."""

    text: str
    file: Path | None = None


def engine_files(spec: EngineSpec) -> list[Path]:
    """The program, and the files named in its arguments, its options and its book."""
    words = (*_command_words(spec), *_other_files(spec))
    return list(dict.fromkeys(word.file for word in words if word.file))


def program_hash(spec: EngineSpec) -> str:
    """Of the engine's files, wherever they are, and its other arguments. Raises InputError."""
    words = [*_command_words(spec), *_other_files(spec)]
    if spec.builtin:
        words += [_Word(spec.builtin), _Word(ENGINES[spec.builtin].version)]
    parts = [(text, file and _file_hash(file)) for text, file in words]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def code_hash(spec: EngineSpec) -> str:
    """Of the program and its script alone, which the engine surely does not write to."""
    folder = Path(spec.directory or "")
    words = spec.command and {spec.command[0], spec.command[engine_word(spec.command, folder)]}
    paths = sorted(locate(word, folder) for word in words)
    return " ".join(_file_hash(path) for path in paths if is_file(path))


def _command_words(spec: EngineSpec) -> Iterator[_Word]:
    if not spec.command:
        return
    folder = Path(spec.directory or "")
    script = engine_word(spec.command, folder)
    yield _Word("", Path(spec.command[0]))
    for index, word in enumerate(spec.command[1:], 1):
        flag, equals, value = word.partition("=")
        before = spec.command[index - 1]
        if index == script and is_file(path := locate(word, folder)):
            yield _Word("", path)
        elif file := _read_file(before if before.startswith("-") else "", word, folder):
            yield _Word("", file)
        elif equals and (file := _read_file(flag, value, folder)):
            yield _Word(flag, file)
        else:
            yield _Word(word)


def _other_files(spec: EngineSpec) -> Iterator[_Word]:
    for name, value in sorted(spec.options):
        if file := _read_file(name, value, Path(spec.directory or "")):
            yield _Word(name.lower(), file)
    if spec.book:
        yield _Word("book", Path(spec.book.path))


def _read_file(label: str, value: str, folder: Path) -> Path | None:
    """The file that a setting names, unless its label or name says that the engine writes it."""
    path = locate(value, folder)
    return path if is_file(path) and not _WRITTEN.search(f"{label} {path.name}") else None


def _file_hash(path: Path) -> str:
    try:
        facts = path.stat()
        return _digest(path, facts.st_ino, facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


@functools.lru_cache(maxsize=256)
def _digest(path: Path, *stamp: int) -> str:
    """An engine with a network inside is tens of megabytes, so it is read once for each stamp."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
