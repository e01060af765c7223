"""A game of initiative counts, evasion points, hit locations and blood loss."""
