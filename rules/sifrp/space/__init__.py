"""Who can reach whom, and what it takes to get there."""
