"""World of Empire."""
