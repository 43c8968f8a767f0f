"""Runs forecasts in processes of their own."""
