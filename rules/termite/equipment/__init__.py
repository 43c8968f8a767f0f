"""Weapons, armour and shields: their tables, and what is to hand."""
