"""Finding the problems of a mod. The checks themselves are in `rules`."""
