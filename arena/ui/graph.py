"""The score through a game, in braille dots: White's lead above the axis, Black's below."""

import math
from collections.abc import Sequence
from itertools import groupby

from rich.segment import Segment
from rich.style import Style

from arena.ui import theme
from arena.ui.block import Block, Line

_DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))  # left and right, from the top
_HALF_HEIGHT_CP = 200  # the scale is finest near equality, where games are decided


def score_graph(
    scores: Sequence[int | None],
    width: int,
    height: int = 4,
    *,
    plies: int | None = None,
    cursor: int | None = None,
) -> Block:
    """Centipawns from White's side, one for each ply; None repeats the score before it.

    The width stands for `plies` plies: by default the whole game, or a ply a dot while it is
    short. The ply with the index `cursor` is highlighted. An odd height leaves a row blank.
    """
    half, dots = max(1, height // 2), 2 * width
    plies = max(plies or dots, len(scores), 1)
    heights = _heights(scores, 4 * half)
    indices = (((dot + 1) * plies - 1) // dots for dot in range(dots))
    bars = [heights[index] if index < len(heights) else None for index in indices]
    marked = None if cursor is None else min(width - 1, (2 * cursor + 1) * width // (2 * plies))
    lines = [_row(bars, row, marked) for row in range(-half, half)]
    return Block.of(lines, width, height)


def _heights(scores: Sequence[int | None], most: int) -> list[int]:
    heights, height = [], 0
    for score in scores:
        if score is not None:
            height = round(most * math.tanh(score / _HALF_HEIGHT_CP * math.atanh(0.5)))
        heights.append(height)
    return heights


def _row(bars: list[int | None], row: int, marked: int | None) -> Line:
    """Row -1 is the first above the axis and row 0 the first below it."""
    lead = theme.WHITE_AHEAD if row < 0 else theme.BLACK_AHEAD
    cells: list[tuple[str, Style]] = []
    for column in range(len(bars) // 2):
        pattern = axis = 0
        for dots, bar in zip(_DOTS, bars[2 * column : 2 * column + 2], strict=True):
            if bar and row < 0 < bar:
                pattern |= sum(dots[max(0, -4 * row - bar) :])
            elif bar and bar < 0 <= row:
                pattern |= sum(dots[: max(0, -bar - 4 * row)])
            elif row == -1 and (bar is not None or dots is _DOTS[0]):
                axis |= dots[3]
        style = lead if pattern else theme.FRAME
        if column == marked:
            style += Style(reverse=True)
        cells.append((chr(0x2800 + (pattern | axis)) if pattern | axis else " ", style))
    runs = groupby(cells, key=lambda cell: cell[1])
    return [Segment("".join(text for text, _ in run), style) for style, run in runs]
