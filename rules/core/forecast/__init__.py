"""Plays a fight many times over, to say how it is likely to go."""
