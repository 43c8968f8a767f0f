"""Tests: gathering the dice, rolling them, and changing one."""
