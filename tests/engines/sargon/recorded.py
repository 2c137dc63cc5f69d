"""Results recorded from the original program. docs/sargon.md describes the files."""

import csv
from pathlib import Path


def rows(name):
    with (Path(__file__).parent / "data" / f"sargon-{name}.tsv").open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))
