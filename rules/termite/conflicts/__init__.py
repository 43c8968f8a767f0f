"""Fights that are settled by a contest: Quick Combat and battles."""
