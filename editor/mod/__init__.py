"""A mod as the game sees it: layers, objects, references and edits."""
