"""Damage, injuries, defeat and recovery."""
