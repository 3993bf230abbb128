"""Scanning a list of repositories every night, each against its last report."""
