"""Writes the files that users ask for, without ever leaving half of one."""

import contextlib
import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from arena.errors import ArenaError, InputError


def check_appendable(path: Path) -> None:
    """Raise InputError unless the file can be added to. Creates nothing."""
    try:
        usable = os.access(path, os.W_OK) and not path.is_dir()
        if not path.exists():
            usable = path.parent.is_dir() and os.access(path.parent, os.W_OK)
    except OSError as error:  # such as a name that is too long
        raise InputError(f"Cannot write to {path}: {error.strerror}. Name another file.") from None
    if not usable:
        raise InputError(f"Cannot write to {path}. Name a file in a folder that you can write to.")


def replace_file(path: Path, parts: Iterable[bytes]) -> None:
    """Write the file anew. If that fails, or is interrupted, the old one is still whole."""
    check_appendable(path)
    with write_errors_explained(path):
        if path.exists() and not path.is_file():  # a pipe or a device cannot be swapped
            with path.open("wb") as file:
                file.writelines(parts)
            return
        target = path.resolve()
        draft = target.with_name(f"{target.name}.{os.getpid()}.part")
        try:
            with draft.open("wb") as file:
                file.writelines(parts)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextlib.contextmanager
def write_errors_explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ArenaError(f"Cannot write to {path}: {error.strerror}.") from error
