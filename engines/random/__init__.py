"""The random mover."""

from engines.interface import EngineInfo

INFO = EngineInfo(
    name="random",
    title="Random mover",
    author="the arena developers",
    version="1",
    summary="Plays any legal move, chosen by the game's seed",
    factory="engines.random.engine:RandomMover",
    scores_adjudicate=False,
)
