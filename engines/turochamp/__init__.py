"""Turochamp, the paper machine of Alan Turing and David Champernowne.

Each legal move gets a value from a short search that counts only material (`search`), and a
position-play score from one look at the board after it (`position_play`). The highest value
wins, and position-play separates equal values.
"""

from engines.interface import EngineInfo, Option

MAX_DEPTH = 6

INFO = EngineInfo(
    name="turochamp",
    title="Turochamp",
    author="Alan Turing and David Champernowne",
    version="1",
    summary="Turing's paper machine, by the rules that he published in 1953",
    factory="engines.turochamp.engine:Turochamp",
    options=(
        Option("Depth", "spin", 2, 1, MAX_DEPTH),
        Option("Reading", "combo", "game2012", choices=("game2012", "text1953")),
    ),
)
