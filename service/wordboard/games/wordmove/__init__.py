"""WordMove: move letters into words that cross, before the board fills."""
