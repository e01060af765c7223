"""Editing users' files through forms: what to show, what is wrong, and how to save it."""
