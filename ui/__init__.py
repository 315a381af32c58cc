"""The window and the commands. Holds no SQL and no statistics."""
