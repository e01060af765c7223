"""The odds of dice as a table, JSON, CSV or a chart."""
