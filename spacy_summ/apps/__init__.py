"""The applications: the command, batch processing and the web server."""
