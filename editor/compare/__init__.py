"""What differs between two mods, by the values that the game reads."""

from editor.compare.changes import differences
from editor.compare.reports import as_json, as_lines, as_markdown

__all__ = ["as_json", "as_lines", "as_markdown", "differences"]
