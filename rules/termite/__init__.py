"""Termite, by David Donachie."""
