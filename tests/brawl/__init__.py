"""Brawl: the smallest game that Fray can play. docs/adding-a-game.md walks through it."""
