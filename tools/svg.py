"""Draws the screen of a terminal emulator as an SVG that needs no font but the system's own.

Lines, blocks and braille are drawn as shapes, as terminals draw them, so that they join up.
"""

from collections import defaultdict
from html import escape
from itertools import groupby

from pyte.screens import Char, Screen

WIDE, TALL, MARGIN = 9, 18, 14
PAPER, INK = "#15181e", "#d7dae0"
_FONTS = "'DejaVu Sans Mono',Menlo,Consolas,monospace"
_BLOCKS = {"█": (0, 18), "▀": (0, 9), "▄": (9, 9), "━": (7, 4), "─": (8.5, 1)}  # top, height
_STROKES = {
    "│": "m4.5 0v18",
    "┃": "m3.5 0v18m1 0v-18m1 0v18",
    "├": "m4.5 0v18m0-9h4.5",
    "┤": "m4.5 0v18m0-9h-4.5",
    "┼": "m4.5 0v18m-4.5-9h9",
    "╭": "m4.5 18v-4.5q0-4.5 4.5-4.5",
    "╮": "m4.5 18v-4.5q0-4.5-4.5-4.5",
    "╰": "m4.5 0v4.5q0 4.5 4.5 4.5",
    "╯": "m4.5 0v4.5q0 4.5-4.5 4.5",
}
_BRAILLE = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))  # by bit
_FIGURES = "♚♛♜♝♞♟"


def screen_svg(screen: Screen, title: str) -> str:
    paths: dict[str, list[str]] = defaultdict(list)  # by attributes
    backs: dict[str, list[str]] = defaultdict(list)
    texts = []
    for row in range(screen.lines):
        cells = [screen.buffer[row][column] for column in range(screen.columns)]
        x, y = 0, row * TALL
        for (ink, paper, bold), group in groupby(cells, _look):
            run = [cell.data for cell in group]
            if paper != PAPER:
                backs[paper].append(_box(x, y, len(run) * WIDE, TALL))
            texts += _draw_run(run, x, y, ink, bold, paths)
            x += len(run) * WIDE
    width, height = screen.columns * WIDE + 2 * MARGIN, screen.lines * TALL + 2 * MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"'
            f' width="{width}" height="{height}" font-family="{_FONTS}" font-size="15">',
            f"<title>{escape(title)}</title>",
            f'<rect width="{width}" height="{height}" rx="10" fill="{PAPER}"/>',
            f'<g transform="translate({MARGIN} {MARGIN})">',
            *(
                f'<path fill="{paper}" shape-rendering="crispEdges" d="{"".join(boxes)}"/>'
                for paper, boxes in backs.items()
            ),
            *(f'<path {look} d="{"".join(parts)}"/>' for look, parts in paths.items()),
            *texts,
            "</g></svg>\n",
        ]
    )


def _look(cell: Char) -> tuple[str, str, bool]:
    ink = INK if cell.fg == "default" else _colour(cell.fg)
    paper = PAPER if cell.bg == "default" else _colour(cell.bg)
    return (paper, ink, cell.bold) if cell.reverse else (ink, paper, cell.bold)


def _colour(name: str) -> str:
    return f"#{name}" if set(name) <= set("0123456789abcdef") else name


def _box(x: float, y: float, width: float, height: float) -> str:
    return f"M{x:g} {y:g}h{width:g}v{height:g}h-{width:g}z"


def _draw_run(
    run: list[str], x: int, y: int, ink: str, bold: bool, paths: dict[str, list[str]]
) -> list[str]:
    """Add the shapes of cells that look alike to `paths`, and return their text elements."""
    texts, letters = [], []
    for character, repeats in groupby(run):
        places = [x + index * WIDE for index, _ in enumerate(repeats)]
        x += len(places) * WIDE
        if character in _BLOCKS:
            top, height = _BLOCKS[character]
            box = _box(places[0], y + top, len(places) * WIDE, height)
            paths[f'fill="{ink}" shape-rendering="crispEdges"'].append(box)
        elif character in _STROKES:
            strokes = (f"M{at} {y}{_STROKES[character]}" for at in places)
            paths[f'fill="none" stroke="{ink}"'] += strokes
        elif "\u2800" <= character <= "\u28ff":
            dots = [dot for bit, dot in enumerate(_BRAILLE) if ord(character) >> bit & 1]
            paths[f'stroke="{ink}" stroke-width="3" stroke-linecap="round"'] += (
                f"M{at + 2.25 + 4.5 * across:g} {y + 2.25 + 4.5 * down:g}h.01"
                for at in places
                for across, down in dots
            )
        elif character and character in _FIGURES:
            # The variation selector keeps a browser from drawing the pawn as an emoji.
            texts += (
                f'<text x="{at + WIDE / 2:g}" y="{y + 15}" fill="{ink}" font-size="19"'
                f' text-anchor="middle">{character}&#xfe0e;</text>'
                for at in places
            )
        elif character.strip():
            letters += [(at, character) for at in places]
    weight = ' font-weight="bold"' * bold
    # A word at a time, stretched to its cells, so that any monospaced font keeps the grid.
    for _, placed in groupby(enumerate(letters), lambda item: item[1][0] - item[0] * WIDE):
        word = [letter for _, letter in placed]
        texts.append(
            f'<text x="{word[0][0]}" y="{y + 14}" fill="{ink}"{weight}'
            f' textLength="{len(word) * WIDE}">{escape("".join(c for _, c in word))}</text>'
        )
    return texts
