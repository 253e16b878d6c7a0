"""What differs between two mods, by the values that the game reads."""

from editor.mod.compare.changes import differences
from editor.mod.compare.reports import as_json, as_lines, as_markdown

__all__ = ["as_json", "as_lines", "as_markdown", "differences"]
