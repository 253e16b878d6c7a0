"""The problems of a mod, with one file for each family."""
