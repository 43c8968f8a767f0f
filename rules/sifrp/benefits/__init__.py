"""Benefits and drawbacks, each a small entry that hooks into a tally or a result."""
