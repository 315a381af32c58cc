"""Looking back: her cycles in figures, and what is worth mentioning to a clinician."""
