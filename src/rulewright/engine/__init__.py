"""What every rule system is built from. Nothing here knows any one game."""
