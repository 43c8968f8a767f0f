"""Moving, reach, facing and the battlefield."""
