"""Tournaments: the joust, the lists and the other events."""
