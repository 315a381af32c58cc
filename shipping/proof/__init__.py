"""Uses a built Tidebook as a person would, and stops at the first thing that does not work."""
