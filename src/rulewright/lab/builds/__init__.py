"""Questions about what a character picks: rank, review and optimise."""
