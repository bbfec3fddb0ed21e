"""WordMove's suggestions, review and players."""
