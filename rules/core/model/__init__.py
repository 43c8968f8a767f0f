"""What is stored and sent: a fight, its log, commands, fields and fight files."""
