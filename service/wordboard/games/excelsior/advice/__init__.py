"""Excelsior's suggestions, review and players."""
