"""Serves any built-in engine over UCI or XBoard. Importing this does not import numba.

`channel` carries lines, `worker` runs one search at a time beside the reader, `server` holds
what the two protocols share, and `scripts` starts the right one.
"""
