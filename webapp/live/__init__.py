"""Keeps open pages up to date: pushes, turn clocks, and word between workers."""
