"""What the built-in engines share: compile settings, bitboards and the rules of chess.

Importing this package or `cache` does not import numba. The other modules do.
"""
