"""A tiny round-based game: the smallest whole system, and the one that the docs walk through."""
