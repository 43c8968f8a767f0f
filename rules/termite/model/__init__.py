"""What is stored of a character, the game's names, and the kinds of conflict."""
