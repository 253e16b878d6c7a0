"""The problems of the open mod: keeping them current, and the panel that lists them."""
