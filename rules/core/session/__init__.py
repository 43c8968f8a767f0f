"""A table's history, step by step: as it is played, replayed and stored."""
