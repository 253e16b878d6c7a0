"""The unsaved edits as a diff."""
