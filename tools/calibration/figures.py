"""The tables of docs/ladder.md."""

import itertools
import math
import statistics
from collections.abc import Iterable, Iterator

from arena.rating.scale import Z95
from arena.wording.ladder import ccrl_figure
from tools.calibration.curve import DEFAULT_CLOCK, LONGER_CLOCK, Check, Measurement
from tools.calibration.fitted import WRAPPED, Calibration
from tools.calibration.rungs import STRETCH_HEIGHTS
from tools.calibration.self_play import fit_self_play

# The thirds of the range of the anchors' listed ratings. Only a random mover is below it.
THIRDS = (900, 1780, 2670, 3550)
# Each with whether it is tried on the anchors that the default clock hinders, or on the others.
_OTHER_CLOCKS = (("0.5+0.01", False), (LONGER_CLOCK, False), (DEFAULT_CLOCK, True))


def accuracy_lines(found: Calibration) -> Iterator[str]:
    checks = found.default_checks
    parts = {f"Listed {a} to {b}": _within(checks, a, b) for a, b in itertools.pairwise(THIRDS)}
    parts["With a network"] = [each for each in checks if each.measurement.anchor.neural]
    parts["**All of these**"] = _within(checks, THIRDS[0], THIRDS[-1])
    parts["A random mover"] = _within(checks, 0, THIRDS[0])
    yield from _head("anchors", "number", "mean miss", "RMS miss", "inside", "median interval")
    for name, part in parts.items():
        misses = [check.miss for check in part]
        width = statistics.median(check.estimate.high - check.estimate.low for check in part)
        inside = sum(check.inside for check in part)
        yield _row(name, len(part), _mean(misses), _rms(misses), inside, f"±{width / 2:.0f}")


def result_lines(found: Calibration) -> Iterator[str]:
    usual = [check.measurement for check in _within(found.default_checks, THIRDS[0], THIRDS[-1])]
    outside = {climb.run for climb in found.climbs}
    among, against = (
        2 * sum(len(row.results()) for row in found.pairs if (row.run in outside) == wanted)
        for wanted in (False, True)
    )
    clocked = 2 * sum(each.placement.pairs for each in found.measured if "tc=" in each.limit)
    projection = found.projection
    gains = (f"{projection.level(at, 1) - at:.0f} from {at}" for at in (1000, 2000, 3000))
    stretches = (f"{s:.2f} at {at}" for s, at in zip(found.stretch, STRETCH_HEIGHTS, strict=True))
    yield from _head("figure", "value")
    yield _row("Games among the rungs", f"{among:,}, besides those behind `gaps.tsv`")
    yield _row(
        "Games of outside engines", f"{against:,}, of which anchors played {clocked:,} on a clock"
    )
    yield _row(
        "Anchors with 100 games or more in their point", sum(m.placement.pairs >= 50 for m in usual)
    )
    yield _row("Stretch of the games among the rungs", ", ".join(stretches))
    yield _row("Ladder points gained by a doubling of time", ", ".join(gains))
    yield _row("Scatter of real engines about the curve", f"{found.fit.scatter:.0f} Elo")
    yield _row("Sampling error in the misses", f"{_rms(map(found.sampling_error, usual))} Elo")


def clock_lines(found: Calibration) -> Iterator[str]:
    """Each anchor's prediction at another clock, against that of its default run."""
    usual = {check.measurement.anchor: check for check in found.default_checks}
    yield from _head("clock", "anchors", "mean change", "RMS change", "sampling explains", "inside")
    for clock, hindered in _OTHER_CLOCKS:
        both = [
            (check, usual[check.measurement.anchor])
            for check in found.checks
            if (check.measurement.limit, check.measurement.hindered) == (f"tc={clock}", hindered)
        ]
        changes = [check.miss - base.miss for check, base in both]
        noise = [_noise(found, check.measurement, base.measurement) for check, base in both]
        name = clock + ", for those that it hinders" * hindered
        inside = sum(check.inside for check, _ in both)
        yield _row(name, len(both), _mean(changes), _rms(changes), _rms(noise), inside)


def wrapped_lines(found: Calibration) -> Iterator[str]:
    """How the wrapper changes each prediction."""
    plain = {each.anchor.engine + WRAPPED: each for each in found.measured if each.is_default}
    changes: dict[str, dict[bool, str]] = {}
    for each in found.wrapped:
        base = plain[each.anchor.engine]
        change = each.estimate(found.projection).elo - base.estimate(found.projection).elo
        cells = changes.setdefault(f"{each.anchor.name} {each.anchor.version}", {})
        cells[each.is_default] = f"{change:+z.0f} ± {Z95 * _noise(found, each, base):.0f}"
    yield from _head("anchor", "change in a default run", f"if held to {DEFAULT_CLOCK}")
    yield from (_row(name, row.get(True, ""), row.get(False, "")) for name, row in changes.items())


def self_play_lines(found: Calibration) -> Iterator[str]:
    """Each prediction is by a fit to the other engines' versions."""
    yield from _head(
        "version", "earlier", "games", "lead", "gap on the list", "predicted", "listed"
    )
    for each in sorted(found.versions, key=lambda each: each.gap):
        later, earlier, lead = each
        others = [other for other in found.versions if other.later.name != later.name]
        yield _row(
            f"{later.name} {later.version}",
            earlier.version,
            2 * lead.pairs,
            f"{lead.elo:+.0f} ± {lead.error:.0f}",
            f"{each.gap:+.0f}",
            ccrl_figure(fit_self_play(others, earlier.listed).estimate(lead)).text,
            f"{later.listed:.0f}",
        )


def _within(checks: Iterable[Check], low: int, high: int) -> list[Check]:
    return [check for check in checks if low <= check.measurement.anchor.listed < high]


def _noise(found: Calibration, one: Measurement, other: Measurement) -> float:
    return math.hypot(found.sampling_error(one), found.sampling_error(other))


def _mean(values: Iterable[float]) -> str:
    return f"{statistics.fmean(values):+z.0f}"


def _rms(values: Iterable[float]) -> str:
    return f"{statistics.fmean(value**2 for value in values) ** 0.5:.0f}"


def _head(*headings: str) -> list[str]:
    return [_row(*headings), _row(*["---"] * len(headings))]


def _row(*cells: object) -> str:
    return "| " + " | ".join(map(str, cells)) + " |"
