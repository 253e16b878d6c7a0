"""Replaying edits on text that has changed meanwhile. `base` is what both began with, `mine` has the edits."""
