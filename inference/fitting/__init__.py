"""Learns population parameters from a cohort. Needs the `fit` extra; the app never imports it."""
