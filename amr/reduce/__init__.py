"""The reduce stage: coverage, duplicates, the skeptic, ranks and chains, across all shards."""
