"""Ovulation from temperature, mucus and LH tests, and what those signs say about the period."""
