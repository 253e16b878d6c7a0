"""From an object to its pictures."""
