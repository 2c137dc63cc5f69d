"""Where games start: the shipped suite, users' books, and the names of openings."""

from arena.game.openings.names import name_opening
from arena.game.openings.suite import Order, Suite, open_suite

__all__ = ["Order", "Suite", "name_opening", "open_suite"]
