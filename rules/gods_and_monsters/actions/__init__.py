"""What else a character can do."""
