"""A mod as plain text: its lines, what their words mean, finding and replacing."""
