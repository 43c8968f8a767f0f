"""Values worked out from a sheet and the state of the fight."""
