"""Messages, text, errors and limits. Everything else builds on these."""
