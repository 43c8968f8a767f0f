"""All that can be done in a turn, other than attack."""
