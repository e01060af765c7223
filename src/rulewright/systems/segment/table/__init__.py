"""What this system does for the live table."""
