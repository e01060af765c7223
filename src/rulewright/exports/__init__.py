"""Documents for people and for other programs, in which what users have typed stays text."""
