"""A new ID for an object, in every line that names it, with nothing else about it changed."""

import re
from collections.abc import Collection
from functools import partial
from itertools import product

from editor.errors import Incomplete, Refusal
from editor.games.ai import ai_settings
from editor.ini.document import Document
from editor.ini.editing import set_line
from editor.ini.lines import split_keeping_ends
from editor.ini.section_editing import insert_section, rename_section
from editor.ini.sections import all_lines, hashed_place, lines_read, section_places
from editor.mod.ai_texts import ai_texts
from editor.mod.editing import existing
from editor.mod.layers import Layer
from editor.mod.lookup import readers
from editor.mod.model import GameObject, Mod
from editor.mod.parts import Part
from editor.mod.records import ObjectId
from editor.operations import ids
from editor.operations.consequences import differing_keys, side_effects, unseen_teams
from editor.operations.draft import Draft
from editor.operations.implied import (
    assignments,
    carry_own_art,
    changed_files,
    forced_values,
    implied_values,
    samples_to_name,
)
from editor.operations.left_alone import doubtful_labels, left_alone
from editor.operations.outcome import IdChange, Outcome, as_found
from editor.operations.references import Place, Reference, Use, fitting, lines_in, references_to_change
from editor.operations.renumbering import with_renumbering
from editor.operations.section_copy import pieces_in_place, write_piece
from editor.schema.homes import Home
from editor.schema.kinds import Kind
from editor.wording import counted, listing

_FILE_NAME_FLAGS = ("Theater", "NewTheater", "Voxel")


def rename(mod: Mod, object_id: ObjectId, name: str, *, guesses: Collection[Place] = ()) -> Outcome:
    """A line that only may mean the object follows if it is among `guesses`."""
    obj = existing(mod, object_id)
    ids.require_free_kind(obj.kind, "renamed")
    if name == obj.name:
        raise Incomplete("Type a new ID.")
    ids.require_free(mod, obj.kind, name, obj.id)
    draft, sharers = Draft(mod), others_reading(obj)
    found = [line for line in references_to_change(obj, guesses) if not (sharers and line.use is Use.PARENT)]
    for reference in found:
        _redirect(draft, reference, name)
    _rename_sections(draft, obj, name, sharers, mod.parts(obj.home))
    if obj.kind is Kind.SOUND:
        _keep_samples(draft, obj, name, found)
    elif implied := implied_values(obj):
        _keep_art(draft, obj, name, implied, moved=not sharers)
    carry_own_art(draft, obj, name, obj.image)
    _describe(draft, found)
    result, names = draft.finished(), {obj.id: name}
    new_id = ObjectId(obj.kind, name)
    renamed = result.type((obj.kind,), name) or result.blank(new_id)
    warnings = [*draft.warnings, *changed_files(obj, renamed), *side_effects(mod, result, names, {obj.id, new_id})]
    if keys := [key.name for key in differing_keys(obj, renamed, names)]:
        warnings.append(f"The game treats one of these IDs specially, so {listing(keys)} will change.")
    same_id = name.lower() == obj.name.lower()
    left = () if same_id else left_alone(obj, result)
    warnings += [] if same_id else unseen_teams(obj)
    if doubtful := doubtful_labels(left):
        warnings.append(f"Leaves {obj.name} in {doubtful}, where Ricochet cannot tell what it means.")
    crashes = () if same_id else tuple(built_in_crashes(obj))
    label, change = f"Rename {obj.name} to {name}", IdChange(obj, name, partial(_renamed_in_map, obj, name, sharers))
    outcome = Outcome(result, as_found(result, new_id), label, (*draft.summary,), (*warnings,), crashes, left, change)
    return with_renumbering(mod, outcome)


def built_in_crashes(obj: GameObject) -> list[str]:
    """Why the game cannot do without an object of this ID."""
    mod, folded = obj.mod, obj.name.lower()
    if obj.kind is Kind.HOUSE and folded in map(str.lower, mod.profile.needed_houses):
        return [f"The game itself looks for a house called {obj.name}, and may crash without one."]
    is_truck = obj.kind is Kind.VEHICLE and folded in map(str.lower, ai_settings(mod.profile).swapped_vehicles)
    if is_truck and (scripts := listing(f"[{name}]" for text in ai_texts(mod) for name, _ in text.swaps)):
        return [f"The game loads or unloads a truck in {scripts}, and crashes without one called {obj.name}."]
    return []


def others_reading(obj: GameObject) -> list[GameObject]:
    """The types of other kinds that have the same ID, and so read the same section."""
    others = [other for other in readers(obj.mod, obj.name, obj.home) if other.id != obj.id]
    return [other for other in others if not other.stray]


def _renamed_in_map(obj: GameObject, name: str, sharers: list[GameObject], part: Part) -> Document:
    if name.lower() != obj.name.lower() and obj.home is Home.RULES and name in part.document.places:
        raise Refusal(f"It has a section [{name}] of its own, which would then change this {obj.kind.label}.")
    draft, file = Draft(obj.mod), part.file.name
    draft.documents[file] = part.document
    for reference in lines_in(obj, part):
        if reference.use not in (Use.GUESS, Use.UNRELATED) and not (sharers and reference.use is Use.PARENT):
            _redirect(draft, reference, name)
    if obj.home is Home.RULES:
        _rename_sections(draft, obj, name, sharers, {file: part})
    return draft.documents[file]


def _redirect(draft: Draft, reference: Reference, name: str) -> None:
    file, line = reference.part.file.name, reference.line
    document = draft.documents[file]
    if reference.items:
        text = fitting(draft.base, reference.key, line.value, reference.items, name)
        draft.documents[file] = set_line(document, line, text)
    else:  # A side's ID is the key of its entry.
        rows = split_keeping_ends(document.blocks[line.place].text)
        rows[line.offset] = rows[line.offset].replace(document.encode(line.key), name, 1)
        draft.documents[file] = document.rewritten(line.place, line.place + 1, "".join(rows))


def _rename_sections(
    draft: Draft, obj: GameObject, name: str, sharers: list[GameObject], every: dict[str, Part]
) -> None:
    parts = {file: part for file, part in every.items() if section_places(part.document, obj.name, part.syntax)}
    if sharers:
        current = {file: part._replace(document=draft.documents[file]) for file, part in parts.items()}
        for piece in pieces_in_place(obj.name, current):
            write_piece(draft, piece, name, {})
        keepers = listing(f"the {other.kind.label} {other.name}" for other in sharers)
        sentence = f"Copies [{obj.name}] as [{name}] in {listing(parts)}. The old section stays for {keepers}."
    else:
        for part in parts.values():
            _rename_in(draft, part, obj.name, name)
        for file in every:
            _rename_colon_parents(draft, file, obj.name, name)
        sentence = f"Renames [{obj.name}] to [{name}] in {listing(parts)}."
    draft.summary += [sentence] if parts else []
    if forced := forced_values(obj):
        for part, (key, text) in product(parts.values(), forced.items()):
            draft.set_value(part, name, key, text)
        draft.summary.append(f"Writes out {assignments(forced)}, which the game gives the ID {obj.name}.")


def _rename_in(draft: Draft, part: Part, old: str, name: str) -> None:
    file = part.file.name
    document = draft.documents[file]
    if part.syntax.hashed:
        # Which of a repeated key's lines wins can change, so all of them get the winner's value.
        winners = lines_read(document, old, part.syntax)
        for line in all_lines(document, old, part.syntax):
            winner = winners.get(line.key)
            if winner and line.place == winner.place and line.value not in ("", winner.value) and line != winner:
                document = set_line(document, line, winner.value)
        draft.documents[file] = rename_section(document, old, name, hashed_place(document, old))
        return
    for place in section_places(document, old, part.syntax):
        document = rename_section(document, old, name, place)
    draft.documents[file] = document


def _rename_colon_parents(draft: Draft, file: str, old: str, name: str) -> None:
    """Some engines take inheritance from the header: [Child]:[Parent]."""
    document = draft.documents[file]
    parent = re.compile(rf"[^\]\n]*\]:\[({re.escape(old)})\]")
    for place, block in enumerate(document.blocks):
        if block.name is not None and (found := parent.match(block.text)):
            text = block.text[: found.start(1)] + name + block.text[found.end(1) :]
            document = document.rewritten(place, place + 1, text)
    draft.documents[file] = document


def _keep_samples(draft: Draft, sound: GameObject, name: str, found: list[Reference]) -> None:
    """The line goes to the file that has the sound's section, or else to the one that lists it."""
    holders = [part for layer, _ in sound.sections(sound.home) if (part := layer.holder(sound.name))]
    holders += [reference.part for reference in found if reference.use is Use.ENTRY]
    for part, (key, text) in product(holders[:1], samples_to_name(sound, sound.mod).items()):
        draft.set_value(part, name, key, text)
        draft.summary.append(f"Keeps its sample with {key}={text}.")


def _keep_art(draft: Draft, obj: GameObject, name: str, implied: dict[str, str], *, moved: bool) -> None:
    layer = obj.sections(obj.home)[0][0] if obj.has_section else obj.mod.art
    part = layer.holder(obj.name) or layer.main_part
    file = part.file.name
    for key, text in implied.items():
        draft.set_value(part, name, key, text)
    draft.summary.append(f"Keeps its art with {assignments(implied)}.")
    if layer.inherits and moved:
        _keep_art_of_heirs(draft, layer, obj, implied)
    # An animation takes these flags from the section that its Image names.
    flags = [f"{key}={text}" for key, text in layer.section(obj.name).items() if key in _FILE_NAME_FLAGS]
    if obj.kind is Kind.ANIM and flags and moved:
        rows = [draft.documents[file].encode(row) for row in (f"[{obj.name}]", *flags)]
        draft.documents[file] = insert_section(draft.documents[file], rows, below=name)
        draft.summary.append(f"Leaves {listing(flags)} under [{obj.name}], where the game looks for it.")


def _keep_art_of_heirs(draft: Draft, layer: Layer, obj: GameObject, implied: dict[str, str]) -> None:
    """A section that inherits from this one would inherit the new Image line too."""
    kept = []
    for heir in [section for section in layer.names if obj.name in layer.ancestors(section)]:
        part, reader = layer.holder(heir), next(iter(readers(obj.mod, heir, obj.home)), None)
        for key in implied.keys() - layer.own_section(heir).keys():
            if part and reader:
                draft.set_value(part, heir, key, layer.section(heir).get(key) or reader.text(key) or heir)
                kept.append(heir)
    if kept:
        draft.summary.append(f"Keeps the art of {listing(kept)} too, which inherit from it.")


def _describe(draft: Draft, found: list[Reference]) -> None:
    if entries := [reference for reference in found if reference.use is Use.ENTRY]:
        draft.summary.append(f"Keeps its place in [{entries[0].section}].")
    if values := [reference for reference in found if reference.use is not Use.ENTRY]:
        files, labels = listing(value.part.file.name for value in values), listing(value.label for value in values)
        draft.summary.append(f"Updates {counted(len(values), 'reference')} in {files}: {labels}.")
