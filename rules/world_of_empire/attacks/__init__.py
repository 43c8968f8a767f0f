"""Combat options: declaring one, and what it does when it is rolled."""
