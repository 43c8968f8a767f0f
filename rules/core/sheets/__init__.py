"""Stat blocks and tables as text. What their words mean is each game's business."""
