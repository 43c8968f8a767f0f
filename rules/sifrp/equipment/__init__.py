"""Drawing, making, mending and breaking things."""
