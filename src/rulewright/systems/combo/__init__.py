"""Semiautomagic's Strength skills: turns of six seconds, defense rolls, Toughness and combos."""
