"""A character, their arms and the battlefield as they stand, and the values that follow from them."""
