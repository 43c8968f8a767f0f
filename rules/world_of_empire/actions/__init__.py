"""What can be done besides fighting."""
