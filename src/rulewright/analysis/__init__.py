"""Questions about a fight: what happens in one, and how likely each ending is."""
