"""Weapons, shields and armor."""
