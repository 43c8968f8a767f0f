"""A sheet: read, written, shown and corrected."""
