"""What every page is built from: theme, widgets, charts, words and the open session."""
