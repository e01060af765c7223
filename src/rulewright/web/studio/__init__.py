"""The pages that edit files: the builder, encounters, house rules, and plain text."""
