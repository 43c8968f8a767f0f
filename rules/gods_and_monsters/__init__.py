"""Gods & Monsters, by Jerry Stratton."""
