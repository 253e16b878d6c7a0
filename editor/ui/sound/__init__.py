"""Hearing sounds, and the window that lists them."""
