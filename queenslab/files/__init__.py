"""Reading the puzzle and board files that people have."""
