"""A folder for each game, with its rules and its players."""
