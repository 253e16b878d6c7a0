"""Choosing, editing and keeping scenes."""
