"""The saved-findings lane, which `amr retriage` runs."""
