"""Probes: selectors and flow models that a model writes for one repository."""
