"""Finding a mod's files, loose or in archives, and reading them."""
