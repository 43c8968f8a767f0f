"""An attack: declared, closed on its target, lined up and struck."""
