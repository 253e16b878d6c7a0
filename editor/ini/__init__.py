"""Lossless INI documents: bytes in, sections and edits, the same bytes out."""
