"""The stand-in tables, and how they are read."""
