"""The checks themselves, with one file for each family."""
