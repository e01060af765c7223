"""Parts for games that are played in rounds, on a map of squares."""
