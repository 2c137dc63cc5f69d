"""Finds the rows, measures those asked for, and prints the table."""

import argparse
import importlib
import pkgutil
import sys
from collections.abc import Iterable

from rich.console import Console
from rich.table import Table
from rich.text import Text

import bench
from bench.harness import Row, UnavailableError


def find_rows() -> list[Row]:
    names = [module.name for module in pkgutil.iter_modules(bench.__path__)]
    modules = [importlib.import_module(f"bench.{name}") for name in names if name != "__main__"]
    return [row for module in modules for row in getattr(module, "ROWS", ())]


def measure(rows: Iterable[Row]) -> tuple[Table, bool]:
    """The table, and whether every row that could be measured met its target."""
    table, all_met = Table("row", "what", "baseline", "measured", "target", "met"), True
    for row in rows:
        print(f"measuring {row.name}", file=sys.stderr)
        try:
            result = row.measure()
        except UnavailableError as reason:
            measured, verdict = Text(str(reason)), Text("skipped", "yellow")
        else:
            figure = f"{result.value:,.0f}" if result.value >= 100 else f"{result.value:.3g}"
            measured = Text.assemble((figure + row.unit, "bold"), (f"\n{result.detail}", "dim"))
            measured.rstrip()
            verdict = Text("yes", "green") if row.is_met(result) else Text("NO", "bold red")
            all_met &= row.is_met(result)
        target = f"{'at most' if row.at_most else 'at least'} {row.target:.3g}{row.unit}"
        table.add_row(row.name, Text(row.what), Text(row.baseline), measured, target, verdict)
    return table, all_met


def main() -> int:
    rows = find_rows()
    parser = argparse.ArgumentParser(
        "python -m bench", epilog="rows: " + ", ".join(row.name for row in rows)
    )
    parser.add_argument("rows", nargs="*", metavar="ROW", help="a row's name, or how it begins")
    wanted = parser.parse_args().rows
    for start in wanted:
        if not any(row.name.startswith(start) for row in rows):
            parser.error(f"no row begins with '{start}'; {parser.epilog}")
    table, all_met = measure(row for row in rows if row.name.startswith(tuple(wanted) or ""))
    Console(width=None if sys.stdout.isatty() else 160).print(table)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
