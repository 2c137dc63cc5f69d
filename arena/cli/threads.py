"""For commands that fit ratings and start no engine, which would inherit the setting."""

import os


def fit_on_one_thread() -> None:
    """Before numpy is imported. More threads gain little, and on a busy machine lose much."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
