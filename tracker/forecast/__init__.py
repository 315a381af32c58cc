"""Turns a log into one forecast."""
