"""Runs one untrusted command at a time beside a read-only copy of the masked snapshot."""
