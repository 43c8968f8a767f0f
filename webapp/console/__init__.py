"""What the `fray` commands do, other than serving."""
