"""Magic. The text has no spells, so all but its few rules for them is invented."""
