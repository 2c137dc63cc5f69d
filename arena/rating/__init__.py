"""Elo, SPRT, pool ratings and the ladder: arithmetic without I/O."""
