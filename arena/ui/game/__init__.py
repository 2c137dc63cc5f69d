"""Stored games and the user's own, in the terminal: listed, stepped through and played."""
