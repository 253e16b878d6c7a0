"""A mod as the game sees it: files, layers, objects, references, edits and saving."""
