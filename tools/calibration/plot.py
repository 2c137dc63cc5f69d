"""Draws each anchor's predicted rating against its listed one, as an SVG."""

from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape

from tools.calibration.curve import Check

_TOP = 3900  # Elo, on both axes
_FLOOR = -500  # of the predictions; an interval that goes lower is cut off
_WIDTH, _HEIGHT, _LEFT, _BOTTOM, _MARGIN = 820, 700, 70, 55, 20
_INK, _GRID = "#333", "#e4e4e4"
_CLASSICAL, _NEURAL, _FIXED = _KINDS = (
    ("#2563a8", "without a network"),
    ("#15803d", "with a network"),
    ("#c2570c", "fixed effort"),
)
_LINE_HEIGHT = 11


def _x(elo: float) -> float:
    return round(_LEFT + (_WIDTH - _LEFT - _MARGIN) * elo / _TOP, 1)


def _y(elo: float) -> float:
    share = min(max((elo - _FLOOR) / (_TOP - _FLOOR), 0), 1)
    return round(_HEIGHT - _BOTTOM - (_HEIGHT - _BOTTOM - _MARGIN) * share, 1)


def _line(x1: float, y1: float, x2: float, y2: float, colour: str, more: str = "") -> str:
    return f'<path d="M{x1} {y1}L{x2} {y2}" stroke="{colour}"{more}/>'


def _text(x: float, y: float, words: object, anchor: str = "start", more: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}"{more}>{escape(str(words))}</text>'


def plot_lines(checks: Sequence[Check]) -> Iterator[str]:
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}"'
        f' font-family="sans-serif" font-size="13" fill="{_INK}">'
    )
    yield '<rect width="100%" height="100%" fill="#fff"/>'
    yield from _axes()
    yield from _labels(checks)
    for check in checks:
        x, (elo, low, high) = _x(check.measurement.anchor.listed), check.estimate
        kind = _NEURAL if check.measurement.anchor.neural else _CLASSICAL
        colour, _ = kind if check.measurement.doublings else _FIXED
        yield _line(x, _y(low), x, _y(high), colour, ' stroke-opacity=".55" stroke-width="1.5"')
        yield f'<circle cx="{x}" cy="{_y(elo)}" r="3.5" fill="{colour}"/>'
    for row, (colour, words) in enumerate(_KINDS):
        yield f'<circle cx="{_LEFT + 20}" cy="{36 + 20 * row}" r="3.5" fill="{colour}"/>'
        yield _text(_LEFT + 30, 40 + 20 * row, words)
    yield "</svg>"


def _axes() -> Iterator[str]:
    for elo in range(0, _TOP, 500):
        yield _line(_x(elo), _y(_FLOOR), _x(elo), _y(_TOP), _GRID)
        yield _line(_x(0), _y(elo), _x(_TOP), _y(elo), _GRID)
        yield _text(_x(elo), _y(_FLOOR) + 18, elo, "middle")
        yield _text(_x(0) - 8, _y(elo) + 4, elo, "end")
    yield _line(_x(0), _y(0), _x(_TOP), _y(_TOP), _INK, ' stroke-dasharray="4 4"')
    yield _text(_x(_TOP / 2), _HEIGHT - 12, "Listed on CCRL Blitz", "middle")
    title = "Predicted by the other anchors, with its 95% interval"
    yield _text(-_y(_TOP / 2), 20, title, "middle", ' transform="rotate(-90)"')


def _labels(checks: Sequence[Check]) -> Iterator[str]:
    """Names stand on the side of the diagonal where their points are, spread out to be legible."""
    names = Counter(check.measurement.anchor.name for check in checks)
    for sign, anchor in ((1, "end"), (-1, "start")):
        free = _HEIGHT
        side = [check for check in checks if (check.miss > 0) == (sign > 0)]
        for check in sorted(side, key=lambda check: check.estimate.elo):
            elo, found = check.estimate.elo, check.measurement.anchor
            free = min(free - _LINE_HEIGHT, _y(elo))
            level = _TOP * (_y(0) - free) / (_y(0) - _y(_TOP))
            x = _x(
                min(level - 430, found.listed - 60)
                if sign > 0
                else max(level + 430, found.listed + 60)
            )
            x = min(max(x, _LEFT + 90), _WIDTH - 75)
            yield _line(_x(found.listed), _y(elo), round(x + 3 * sign, 1), free, "#ccc")
            name = found.name + f" {found.version}" * (names[found.name] > 1)
            yield _text(x, free + 3, name, anchor, ' font-size="10"')
