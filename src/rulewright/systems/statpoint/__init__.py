"""A percentile game in which nearly every number grows in steps from one of nine stats."""
