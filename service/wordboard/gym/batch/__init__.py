"""Many games of Excelsior at once, in NumPy arrays."""
