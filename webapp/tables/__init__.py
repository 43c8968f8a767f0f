"""Every change to a table: commands, seats, its founding and its encounters."""
