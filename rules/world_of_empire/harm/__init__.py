"""Wounds and every other source of minuses, and how they heal."""
