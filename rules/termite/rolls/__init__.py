"""The d20 roll, and the totals that it is made against."""
