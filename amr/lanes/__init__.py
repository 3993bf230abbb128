"""Other sources of candidates than the selectors: saved findings, probes and the source agent."""
