"""Runs one command against a game's rules, and makes the table's next revision."""
