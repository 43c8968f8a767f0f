"""What is kept: in the database, in exports and backups, and for a short while between workers."""
