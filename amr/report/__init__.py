"""Rendering a report."""
