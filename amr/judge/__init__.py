"""The map stage: a judge decides every signal of a shard."""
