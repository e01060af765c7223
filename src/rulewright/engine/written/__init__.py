"""Rules that are written as data, and become trees of nodes when they are loaded."""
