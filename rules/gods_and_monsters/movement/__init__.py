"""Moving, reach, cover and ground."""
