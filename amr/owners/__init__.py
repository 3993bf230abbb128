"""Whose finding it is: CODEOWNERS, projects, and the part of a report that each one gets."""
