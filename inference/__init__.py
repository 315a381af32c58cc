"""Arrays in, distributions out. Knows nothing of dates, Qt or SQL."""
