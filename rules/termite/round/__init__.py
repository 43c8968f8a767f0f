"""Initiative, and what a turn allows."""
