"""Finds, decodes and colours the pictures of a mod's objects."""
