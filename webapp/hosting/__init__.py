"""Serving the application, as one process or as several workers."""
