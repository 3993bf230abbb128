"""Finding the files to scan in a tree that is not trusted."""
