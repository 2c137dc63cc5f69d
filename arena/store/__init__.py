"""results.db: the only code that holds SQL."""
