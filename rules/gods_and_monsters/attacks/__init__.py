"""An attack, from its form to its damage."""
