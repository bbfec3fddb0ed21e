"""What `wordboard serve` runs the application in: gunicorn, connections, and the children that do costly work."""
