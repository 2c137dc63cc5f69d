"""Fits the ladder and its projection to CCRL Blitz. docs/ladder.md has the method.

python -m tools.calibration.collect calibration.db   # add games to the tables in calibration/
python -m tools.calibration.publish                  # refit from those tables alone

tables.py describes each table. Four engines in anchors.tsv have no games:

- ChessPuter always opens with 1. d4, whatever the position, so it would lose mostly by forfeit.
- Raven writes past the end of an array on `ucinewgame`, and then prints no move.
- Zoe takes one to three minutes a game, and forfeited two of five.
- The source of Iota that was found plays the first legal move, so it is not the listed program.

Arcanum and Pingu print their move before they accept the next `go`. They played with that mended,
and their searches untouched. Aurora played with Hash 128, as its default table has one entry.

Stockfish's UCI_Elo is no anchor, because it shifts by hundreds between versions.
"""
