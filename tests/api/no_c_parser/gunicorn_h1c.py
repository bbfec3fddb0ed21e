raise ImportError("With this folder on PYTHONPATH, gunicorn runs as on a machine with no compiler.")
