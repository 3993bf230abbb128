"""The values that stages hand to each other. All are immutable and complete when made."""
