"""What `wordboard serve` runs the application in: gunicorn, its worker, pacing and search processes."""
