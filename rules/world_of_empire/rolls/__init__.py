"""Open-ended dice and roll offs."""
