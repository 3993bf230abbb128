"""Finding text on which a backtracking engine takes more than linear time."""
