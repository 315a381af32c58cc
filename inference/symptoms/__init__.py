"""Symptoms day by day: the dissertation's network (ch. 5), and patterns in one person's log."""
