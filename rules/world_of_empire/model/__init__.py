"""What is stored about a character, and the chapter's names and figures."""
