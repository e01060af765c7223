"""Exact odds of an expression. Only this package imports flint."""
