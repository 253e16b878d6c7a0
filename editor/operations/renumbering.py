"""Keeps each number in the AI files and the maps meaning the same type, when an operation moves types in their list."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from editor.games.ai import ai_settings
from editor.games.file_roles import AI_ROLES, MAP_ROLES, ModFile, Role
from editor.ini.document import Document
from editor.ini.editing import set_line
from editor.ini.sections import Line
from editor.mod.ai_fields import ACTIONS, ACTS_LIKE, AI_TRIGGERS, EVENTS, ROW_SECTIONS, Numbered, fields_of
from editor.mod.ai_texts import WRITTEN_LIKE_MAPS, layer_of
from editor.mod.layers import Layer
from editor.mod.model import Mod
from editor.mod.numbering import Numbering
from editor.operations.consequences import Names
from editor.operations.outcome import Outcome
from editor.operations.references import with_items
from editor.schema.kinds import Kind
from editor.wording import counted, listing

NUMBERED_ROWS = (AI_TRIGGERS, EVENTS, ACTIONS)
_MAY_HOLD_A_NUMBER = re.compile(rf"\n[ \t]*+(?:[0-9]++[ \t]*+=[ \t]*+[0-9]++[ \t]*+,[ \t]*+[0-9]|{ACTS_LIKE})")


class Shift(NamedTuple):
    """A number that has stayed as it was, and so has come to mean another type or none."""

    section: str
    line: Line
    field: Numbered
    meant: str  # The type's ID in lower case.
    number: int | None  # The one that it has got. None if it is gone.

    @property
    def label(self) -> str:
        return f"[{self.section}] {self.line.key}"


def with_renumbering(before: Mod, outcome: Outcome) -> Outcome:
    """The outcome of any operation on `before`, with the numbers in its AI files and its open map put right."""
    after, documents = outcome.mod, {}
    summary, warnings = list(outcome.summary), list(outcome.warnings)
    for file, shifts in shifts_between(before, after, outcome.successors).items():
        if after.files[file].role is Role.BASE:
            labels = listing(shift.label for shift in shifts)
            warnings.append(f"{file} is a base file, so it is left alone. Its {labels} will mean other types.")
        else:
            documents[file] = renumbered(after.documents[file], shifts)
            if moved := [shift for shift in shifts if shift.number is not None]:
                summary.append(f"Renumbers {counted(len(moved), 'reference')} in {file}.")
            warnings += [f"In {file}, {loss}." for loss in losses(before, shifts)]
    return outcome._replace(mod=after.edited(documents), summary=tuple(summary), warnings=tuple(warnings))


def shifts_between(before: Mod, after: Mod, successors: Names) -> dict[str, list[Shift]]:
    """The shifts in each file that has any. `successors` has the ID that takes over from one that is gone."""
    found: dict[str, list[Shift]] = {}
    if not (shifted_kinds(before, after, successors) or _open_layers_differ(before, after)):
        return found
    for file in after.files.values():
        if file.role in (*AI_ROLES, *WRITTEN_LIKE_MAPS) and file.name in before.files:
            old, new = (Numbering(mod, _own_layers(mod, file)) for mod in (before, after))
            for name, document in ((part.file.name, part.document) for part in layer_of(after, file).parts):
                if name not in found and name in before.documents:
                    found[name] = find_shifts(after, (before.documents[name], old), (document, new), successors)
    return {name: shifts for name, shifts in found.items() if shifts}


def shifted_kinds(before: Mod, after: Mod, successors: Names) -> set[Kind]:
    """The numbered kinds whose types differ in the rules. Even one more at the end moves those of a map."""
    old, new, taken_over = Numbering(before), Numbering(after), _folded(successors)
    return {
        kind
        for kind in ai_settings(after.profile).numbered_kinds
        if [taken_over.get((kind, name), name) for name in old.rules_names(kind)] != new.rules_names(kind)
    }


def find_shifts(
    mod: Mod, before: tuple[Document, Numbering], after: tuple[Document, Numbering], successors: Names
) -> list[Shift]:
    """The shifts in one file. A number that is new in it, or that meant nothing before, is none."""
    (old_document, old), (document, new), taken_over = before, after, _folded(successors)
    lines = list(_numbered_lines(mod, document))
    if old_document is not document:
        earlier = {(section, line.key, field) for section, line, field in _numbered_lines(mod, old_document)}
        lines = [(section, line, field) for section, line, field in lines if (section, line.key, field) in earlier]
    shifts = []
    for section, line, field in lines:
        if meant := old.name(field.kind, field.number):
            number = new.number(field.kind, taken_over.get((field.kind, meant), meant))
            shifts += [Shift(section, line, field, meant, number)] if number != field.number else []
    return shifts


def renumbered(document: Document, shifts: Sequence[Shift]) -> Document:
    """No number stands for no type, so what used a type that is gone is switched off."""
    values: dict[Line, str] = {}
    for _, line, field, _, number in shifts:
        for item, value in field.off if number is None else [(field.item, number + field.added)]:
            values[line] = with_items(values.get(line, line.value), (item,), str(value))
    for line, text in values.items():
        document = set_line(document, line, text)
    return document


def losses(before: Mod, shifts: Sequence[Shift]) -> Iterator[str]:
    """What becomes of the numbers of types that are gone, as clauses of a sentence."""
    lost: dict[tuple[str, bool], list[str]] = {}
    for shift in shifts:
        if shift.number is None:
            record = before.type_index.find((shift.field.kind,), shift.meant)
            lost.setdefault((record.id.name if record else shift.meant, bool(shift.field.off)), []).append(shift.label)
    for (name, is_off), labels in lost.items():
        fate = "is switched off" if is_off else "will mean another type"
        yield f"what uses {name} by its number {fate}: {listing(labels)}"


def _folded(successors: Names) -> dict[tuple[Kind, str], str]:
    return {(kind, old.lower()): new.lower() for (kind, old), new in successors.items()}


def _open_layers_differ(before: Mod, after: Mod) -> bool:
    files = (name for name, file in after.files.items() if file.role in (*WRITTEN_LIKE_MAPS, Role.INCLUDED))
    return any(before.documents.get(name) is not after.documents[name] for name in files)


def _own_layers(mod: Mod, file: ModFile) -> list[Layer]:
    if file.role in MAP_ROLES:
        return [layer for layer in mod.layers if layer.main.role in MAP_ROLES]
    return [] if file.role in AI_ROLES else [layer_of(mod, file)]


def _numbered_lines(mod: Mod, document: Document) -> Iterator[tuple[str, Line, Numbered]]:
    game = ai_settings(mod.profile)
    for place, block in enumerate(document.blocks):
        name = (block.name or "").strip()
        if name in NUMBERED_ROWS or (name not in ROW_SECTIONS and _MAY_HOLD_A_NUMBER.search(block.text)):
            for offset, key, value in block.assignments():
                for field in fields_of(game, name, key, value):
                    if isinstance(field, Numbered):
                        yield name, Line(place, offset, key, value), field
