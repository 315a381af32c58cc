"""Timings and crash trials. docs/speed.md lists their commands and results."""
