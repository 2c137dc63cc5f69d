"""What in an arena.toml needs the user's consent.

The file may have come with someone else's repository. To build or play an engine that the
repository defines is to trust it, as `make` does. But a command such as `arena match sargon random`
must not run the file's commands, use the network or write over the user's files unasked.
"""

import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from arena.config.engines import flattened
from arena.config.flags import FLAGS
from arena.config.project import ProjectFile
from arena.config.settings import ConfigFile, Settings
from arena.errors import InputError
from arena.players.spec.parse import parse_engine

# arena adds only to a file that already holds the same, but it would create any file.
_ENDINGS = {
    "db": r"db|sqlite3?",
    "pgn": r"pgn(\.\w{2,3})?",
    "epd": r"epd(\.\w{2,3})?",
    "log": "log",
}
_HARMLESS_KEY = re.compile(
    r"(name|proto|tc|st|depth|nodes|timemargin|watchdog|elo|random)=[^,]*|(restart|ponder)(=\w+)?"
    r"|option\.[^=,]+=([-\d.]+|true|false)",
    re.IGNORECASE,
)


def reach(path: ProjectFile, used: Collection[str], encoding: str | None = None) -> list[str]:
    """A line for each such setting among the `used` keys. Raises InputError."""
    file = ConfigFile.read(path, encoding)
    found = [*_of_flags(file, used)]
    if "presets" in used:
        for name, preset in file.read_presets(path).items():
            found += (f"presets.{name}.{line}" for line in _of_flags(preset, used))
    if "engines" in used:
        found += (
            f"engines.{name} takes the place of '{name}': {', '.join(_keys(table))}"
            for name, table in file.engines.items()
            if _replaces_an_engine(name, table, Path(path).parent)
        )
    return found


def _of_flags(settings: Settings, used: Collection[str]) -> Iterator[str]:
    for name, value in sorted(settings.flags().items()):
        if value and name in used and not _is_harmless(name, value):
            shown = os.path.realpath(value) if isinstance(value, Path) else value
            yield f"{name.replace('_', '-')} = {shown}"


def _is_harmless(name: str, value: Any) -> bool:
    if name in _ENDINGS:
        return bool(re.search(rf"(?i)\.({_ENDINGS[name]})$", os.path.realpath(value)))
    if name == "each":
        return all(_HARMLESS_KEY.fullmatch(key.strip()) for key in ",".join(value).split(","))
    return name != "ladder" and FLAGS[name].metavar not in ("COMMAND", "ADDRESS", "ENGINE")


def _replaces_an_engine(name: str, table: dict[str, Any], folder: Path) -> bool:
    """Whether the name is an engine without the file too, and the file makes it another."""
    try:
        usual = parse_engine(name)
    except InputError:
        return False
    try:
        keys = dict(flattened(table))
        own = parse_engine(keys.pop("cmd", name), base=folder)
    except InputError:
        return True
    is_same = (own.builtin, own.command, own.options) == (usual.builtin, usual.command, ())
    return not (is_same and all(_HARMLESS_KEY.fullmatch("=".join(key)) for key in keys.items()))


def _keys(table: dict[str, Any]) -> Iterator[str]:
    return (f"{key} = {value}" for key, value in table.items())
