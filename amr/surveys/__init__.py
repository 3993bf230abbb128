"""Surveys: what a profile must know of the whole tree, which a selector in one file cannot see."""
