"""What is stored about a character, and the scores and actions that follow from it."""
