"""Work on one engine or one position, outside a run."""
