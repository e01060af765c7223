"""A finding as words, rows, a picture and a report."""
