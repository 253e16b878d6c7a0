"""Readers for the archives and pictures of the game."""
