"""Go to an object, and search the whole mod."""
