"""Spending and burning Destiny Points."""
