"""One blueprint for each area."""
