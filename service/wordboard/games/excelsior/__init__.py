"""Excelsior: slide 18 beads until every one is part of a word."""
