"""What differs between two mods, by the values that the game reads."""
