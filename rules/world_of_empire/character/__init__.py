"""A character's stat block, form, display and corrections."""
