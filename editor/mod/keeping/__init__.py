"""Keeping a modder's work: saving, backups, recovery, and merging outside changes."""
