"""Changing an encounter without editing its files."""
