"""Weapons and armor."""
