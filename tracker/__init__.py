"""The log and everything derived from it. Knows nothing of Qt."""
