"""Cycle lengths: how they vary, and how long the next will be."""
