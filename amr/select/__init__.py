"""Running the selectors: one multi-pattern pass, then one parse of each file that can match."""
