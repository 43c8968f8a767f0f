"""A character as it is read, edited and shown."""
