"""The actions that move someone, on foot, mounted or driven."""
