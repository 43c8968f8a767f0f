"""Dice, sums with labelled terms, and exact odds."""
