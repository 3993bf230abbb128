"""The scanned text, frozen. Workers read this and never a disk."""
