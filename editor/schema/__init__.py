"""The key catalogue, and how each kind of value is read and written."""
