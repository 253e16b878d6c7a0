"""The tech tree window: all that a house can build."""
