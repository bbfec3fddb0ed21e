"""Excelsior. `rules.py` plays it, and `definition.py` offers it to the rest of Wordboard."""
