"""A d20 game in which attacks, defenses and damage reduction are all skills."""
