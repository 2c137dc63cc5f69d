"""Refits the ladder from the tables in calibration/, and rewrites all that follows from the fit:
configs/ladder.toml, predictions.tsv, and the docs' plot and figures."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from arena.players.spec import EngineSpec
from arena.rating.scale import Z95
from arena.wording.ladder import ccrl_figure, placement_figure
from engines.catalog import ENGINES
from engines.interface import Limits
from engines.protocol.bench import bench
from tools.calibration import curve, figures, tables
from tools.calibration.fitted import Calibration
from tools.calibration.plot import plot_lines
from tools.calibration.self_play import fit_self_play
from tools.calibration.tables import ROOT, Prediction

# Change the name whenever the rungs' figures change: results on two scales must not be compared.
SCALE = "arena's third scale"
HEADER = """\
# The rungs that `arena gauntlet ENGINE --elo` climbs, and the curve from their scale to CCRL Blitz.
# docs/ladder.md explains the keys. tools/calibration/publish.py writes this file.
# To climb an edited copy:
#   arena gauntlet sargon,depth=2 --ladder configs/ladder.toml
"""


def signature(rung: EngineSpec) -> str:
    engine = ENGINES[rung.builtin].create()
    for name, value in rung.options:
        engine.set_option(name, value)
    return bench(engine, Limits(rung.limit.depth, rung.limit.nodes)).signature


def ladder_lines(found: Calibration) -> Iterator[str]:
    projection = found.projection
    yield HEADER
    yield f'scale = "{SCALE}"\nscale-error = {Z95 * found.fit.scatter:.0f}'
    yield f'tc = "{curve.DEFAULT_CLOCK}"\nspeed = {projection.speed}\n'
    yield "[engines]"
    for name, elo, _ in found.rungs:
        rung = found.engines[name]
        keys = {"cmd": rung.builtin, "depth": rung.limit.depth, "nodes": rung.limit.nodes}
        keys |= {f"option.{option}": value for option, value in rung.options} | {"elo": elo}
        table = ", ".join(f"{key} = {json.dumps(v)}" for key, v in keys.items() if v is not None)
        yield f"{name} = {{ {table} }}"
    yield f"\n[ccrl]\ngain = {projection.gain}\ngain-slope = {projection.gain_slope}"
    yield f"usual-doublings = {projection.usual_doublings}\ngain-error = {projection.gain_error}"
    yield "# A ladder figure, its CCRL rating, and the errors for a fixed effort and for a clock."
    yield "curve = ["
    yield from (f"    {list(vars(knot).values())}," for knot in projection.knots)
    shares = fit_self_play(found.versions)
    yield f"]\n\n[self-play]\nshare = {shares.share}\nshare-error = {shares.share_error}"
    yield f"error = {shares.error}"
    yield "\n# Half the 95% interval of each rung's distance from yardstick-2000.\n[errors]"
    yield from (f"{rung.name} = {rung.error}" for rung in found.rungs)
    yield "\n# A rung whose bench differs is another player, and needs calibrating.\n[signatures]"
    yield from (f'{rung.name} = "{signature(found.engines[rung.name])}"' for rung in found.rungs)


def predictions(found: Calibration) -> Iterator[Prediction]:
    for check in sorted(found.checks, key=_strongest_first):
        anchor, limit, placement, doublings, _ = check.measurement
        yield Prediction(
            f"{anchor.name} {anchor.version}".strip(),
            limit.removeprefix("tc="),
            "yes" if check.measurement.is_default else "no",
            2 * placement.pairs,
            placement_figure(placement).text,
            f"{doublings:.1f}" if doublings else "fixed",
            f"{anchor.listed:.0f}",
            ccrl_figure(check.estimate).text,
            f"{check.miss:+z.0f}",
        )


def _strongest_first(check: curve.Check) -> tuple[float, float]:
    return -check.measurement.anchor.listed, check.measurement.doublings


def splice(path: Path, marker: str, lines: Iterable[str]) -> None:
    """Replace what stands between the marker and its end."""
    pattern = re.compile(f"(<!-- {marker} -->\n).*?(?=<!-- end -->)", re.DOTALL)
    text, count = pattern.subn(lambda at: at[1] + _joined(lines), path.read_text(encoding="utf-8"))
    assert count, f"{path} lacks its markers"
    path.write_text(text, encoding="utf-8")


def _joined(lines: Iterable[str]) -> str:
    return "\n".join(lines) + "\n"


def main() -> None:
    found = Calibration()
    (ROOT / "configs/ladder.toml").write_text(_joined(ladder_lines(found)), encoding="utf-8")
    plot = _joined(plot_lines(found.default_checks))
    (ROOT / "docs/ladder.svg").write_text(plot, encoding="utf-8")
    splice(ROOT / "docs/ladder.md", "accuracy", figures.accuracy_lines(found))
    splice(ROOT / "docs/ladder.md", "calibration", figures.result_lines(found))
    splice(ROOT / "docs/ladder.md", "clocks", figures.clock_lines(found))
    splice(ROOT / "docs/ladder.md", "wrapped", figures.wrapped_lines(found))
    splice(ROOT / "docs/ladder.md", "self-play", figures.self_play_lines(found))
    tables.write(Prediction, predictions(found))
    print(_joined(figures.accuracy_lines(found)))


if __name__ == "__main__":
    main()
