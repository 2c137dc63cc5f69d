"""One game: its opening, referee, clocks and record."""
