"""What `wordboard serve` runs the application in: gunicorn, connections, pacing and search processes."""
