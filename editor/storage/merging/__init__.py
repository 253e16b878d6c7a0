"""Three-way merging. `base` is the common original, `mine` has the user's edits, and `theirs` is on disk."""
