"""The lines that still hold an ID after a rename or a deletion."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from editor.mod.ai_texts import ai_parts
from editor.mod.model import GameObject, Mod
from editor.operations.references import Use, lines_holding
from editor.schema.homes import Home
from editor.wording import listing

_LONGEST_TEXT = 120


class LeftAlone(NamedTuple):
    file: str
    line: int  # Its number after the operation.
    label: str  # `[Section] Key`, or a header.
    value: str = ""
    doubtful: bool = False  # It may mean the object, and so be left naming nothing.

    def __str__(self) -> str:
        value = self.value if len(self.value) <= _LONGEST_TEXT else self.value[:_LONGEST_TEXT] + "…"
        return f"{self.file}:{self.line}: {self.label}" + (f"={value}" if value else "")


def left_alone(obj: GameObject, result: Mod) -> tuple[LeftAlone, ...]:
    """The lines of the result that hold the ID, the doubtful ones first."""
    found = set(_headers(obj, result))
    for held in lines_holding(obj, result):
        file, number = held.part.file.name, held.line.number(held.part.document)
        found.add(LeftAlone(file, number, held.label, held.line.value.strip(), held.use in (Use.GUESS, Use.PLACEMENT)))
    return tuple(sorted(found, key=lambda left: (not left.doubtful, left)))


def doubtful_labels(left: Sequence[LeftAlone]) -> str:
    return listing(line.label for line in left if line.doubtful)


def _headers(obj: GameObject, mod: Mod) -> Iterator[LeftAlone]:
    """The section's own, and those that inherit from it as `[Child]:[Parent]`."""
    folded, homes = obj.name.lower(), (obj.home,) if obj.kind.has_own_ini else (Home.RULES, Home.ART)
    for parts in (*map(mod.parts, homes), ai_parts(mod)):
        for file, (_, document, _) in parts.items():
            for place, block in enumerate(document.blocks):
                header = block.text.partition("\n")[0].partition(";")[0].strip()
                if block.name and (block.name.strip().lower() == folded or f":[{folded}]" in header.lower()):
                    yield LeftAlone(file, document.first_line(place), document.decode(header))
