"""Benchmarks. `python -m bench [ROW...]` measures rows and prints them as one table.

To add rows, drop in a module with a list `ROWS` of `bench.harness.Row`. Every module here is
imported to find them, so import numba and the like inside the function that measures.
"""
