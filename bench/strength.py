"""Yardstick against Debian's Phalanx, on a clock."""

import json
import subprocess

from bench import matches
from bench.harness import Result, Row, program


def against_phalanx() -> Result:
    flags = "--tc=4+0.04", "--games=200", "--resign=4,900", "--json"
    with matches.scratch() as folder:
        words = matches.command(folder, "yardstick", program("phalanx"), *flags)
        report = json.loads(subprocess.run(words, capture_output=True, check=True).stdout)
    ours = next(row for row in report["standings"] if row["name"] == "yardstick")
    forfeits = [f"{each['name']} {each['kind']} {each['games']}" for each in report["forfeits"]]
    detail = f"+{ours['wins']} ={ours['draws']} -{ours['losses']}; forfeits: {forfeits or 'none'}"
    return Result(100 * report["match"]["score"], detail)


ROWS = [
    Row("phalanx", "Yardstick in 200 games at 4+0.04", "Phalanx", 50, against_phalanx, unit="%")
]
