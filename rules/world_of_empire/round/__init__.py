"""The round: declarations in order, the count, and its end."""
