"""What a game is written against: its hooks, its actions and the scene."""
