"""Being hurt, losing heart, and recovering."""
