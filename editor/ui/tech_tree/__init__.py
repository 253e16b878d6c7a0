"""The Tech tree view: all that a house can build."""
