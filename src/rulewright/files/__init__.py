"""Characters and encounters as people write them, checked and turned into objects."""
