"""The text view: a section or a whole file, as an editor shows it."""
