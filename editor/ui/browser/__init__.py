"""The list of a mod's objects."""
