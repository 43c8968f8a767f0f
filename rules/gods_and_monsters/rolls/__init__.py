"""The d20 test, and mojo."""
