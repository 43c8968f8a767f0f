"""Surprise, and the end of a round and of a fight."""
