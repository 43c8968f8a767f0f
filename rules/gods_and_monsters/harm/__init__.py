"""Damage, unconsciousness, death and healing."""
