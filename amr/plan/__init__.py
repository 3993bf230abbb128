"""Choosing the signals to judge, and packing them into shards."""
