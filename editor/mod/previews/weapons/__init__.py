"""Weapons as the simulation needs them, and its results in words."""
