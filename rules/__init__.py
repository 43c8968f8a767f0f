"""The rules of every game: pure Python, with dice passed in."""
