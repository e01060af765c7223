"""Dice: what they can show, and how a seed decides what they do show."""
