"""What segment's house rules can say. docs/house-rules.md lists it for users."""
