"""A character as they are written, shown and corrected."""
