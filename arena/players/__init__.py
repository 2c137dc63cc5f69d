"""The Player interface and each kind of player."""
