"""The base classes of a game, with or without turns."""
