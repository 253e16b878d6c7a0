"""An object's keys as INI text, for the clipboard."""

from collections.abc import Sequence

from editor.mod.layers import PARENT_KEYS
from editor.mod.model import GameObject
from editor.schema.homes import ART_HOMES
from editor.schema.keys import Key


def set_keys(obj: GameObject) -> list[Key]:
    """The keys that a line sets, its art's included. Inherited keys stand in for the line that names the parent."""
    written = dict.fromkeys(key for home in obj.homes for key in obj.written_keys(home))
    return [key for key in written if obj.text(key) and key.name not in PARENT_KEYS]


def as_text(obj: GameObject, keys: Sequence[Key]) -> str:
    """Art keys stand under a comment that names their file, since a few keys are in rules and art alike."""
    sections: dict[str, list[str]] = {}
    for key in keys:
        if written := obj.written(key):
            above = "; art.ini\n" if key.home in ART_HOMES else ""
            comment = written.comment and f" ; {written.comment}"
            lines = sections.setdefault(f"{above}[{obj.section_name(key.home)}]\n", [])
            lines.append(f"{key.name}={written.text}{comment}\n")
    return "\n".join(header + "".join(lines) for header, lines in sections.items())
