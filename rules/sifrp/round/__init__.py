"""Surprise, initiative, and what a turn affords."""
