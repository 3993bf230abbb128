"""Following untrusted data to sinks, with no model."""
