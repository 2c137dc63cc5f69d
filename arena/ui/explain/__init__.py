"""Why each historical engine plays its move, from its own numbers."""
