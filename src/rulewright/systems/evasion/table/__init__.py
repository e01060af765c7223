"""The evasion system as the live table sees it."""
