"""The command line. It holds no rule logic."""
