"""The open mod beside another: what was added, removed and changed."""
