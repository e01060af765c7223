"""A user's own game, which one TOML file defines."""
