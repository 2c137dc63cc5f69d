"""The built-in engines. Nothing here imports arena."""
