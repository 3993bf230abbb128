"""The reduce stage: coverage, duplicates and chains, across all shards."""
