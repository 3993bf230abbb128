"""Measuring what amr, or another tool, finds on a list of known vulnerabilities."""
