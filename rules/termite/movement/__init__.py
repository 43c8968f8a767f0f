"""Reach, and what a move costs and does."""
