"""A Song of Ice and Fire Roleplaying."""
