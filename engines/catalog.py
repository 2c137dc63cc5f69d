"""The built-in engines by name. Importing this does not import numba."""

import importlib

from engines.interface import EngineInfo

HISTORICAL = ("sargon", "turochamp", "microchess")

# Each is a package here whose `INFO` describes it.
_NAMES = (*HISTORICAL, "yardstick", "random")

ENGINES: dict[str, EngineInfo] = {
    name: importlib.import_module(f"engines.{name}").INFO for name in _NAMES
}
