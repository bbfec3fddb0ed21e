"""The HTTP service: an ordinary Flask application, for any WSGI server."""
