"""Characters exported from virtual tabletops."""
