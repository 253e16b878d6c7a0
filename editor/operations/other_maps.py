"""The maps in a mod's folders that are not open: which of them an operation breaks, and their mended text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from editor.cancellation import Checkpoint
from editor.errors import Refusal
from editor.games.file_roles import ModFile, Role
from editor.ini.document import Document
from editor.ini.encoding import WESTERN
from editor.ini.lines import RAW
from editor.mod.ai_fields import ACTS_LIKE, SCRIPTS
from editor.mod.layers import Layer
from editor.mod.model import Mod
from editor.mod.numbering import Numbering
from editor.mod.parts import Part
from editor.operations.outcome import Outcome
from editor.operations.references import Use, lines_in
from editor.operations.renumbering import NUMBERED_ROWS, find_shifts, losses, renumbered, shifted_kinds
from editor.operations.repeated_sections import blocks_in_the_way, commented_out
from editor.storage.map_files import other_maps, read_map
from editor.storage.other_files import shown_path
from editor.wording import counted, listing

_SIGNS_OF_NUMBERS = [sign.lower().encode() for sign in (*NUMBERED_ROWS, SCRIPTS, ACTS_LIKE)]


class BrokenMap(NamedTuple):
    path: Path
    name: str
    read: Document
    mended: Document
    mends: tuple[str, ...]  # Sentences about what mending puts right.
    remains: tuple[str, ...]  # What the modder must know of even then.

    @property
    def can_be_mended(self) -> bool:
        return self.mended is not self.read


def broken_maps(before: Mod, outcome: Outcome, checkpoint: Checkpoint = lambda: None) -> list[BrokenMap]:
    """Only a map whose bytes hold the ID, or a section with numbers while any have shifted, is parsed."""
    shifted = bool(shifted_kinds(before, outcome.mod, outcome.successors))
    change = outcome.id_change
    words = [_word(name) for name in (change.old.name, *outcome.successors.values())] if change else []
    found: list[BrokenMap] = []
    for paths in other_maps(before) if shifted or change else ():
        checkpoint()
        try:
            contents = {path: read_map(before, path) for path in paths}
            lowered = b"\n".join([b"", *contents.values()]).lower()
            is_named = any(word.search(lowered) for word in words)
            if is_named or (shifted and any(sign in lowered for sign in _SIGNS_OF_NUMBERS)):
                found += _mend(before, outcome, contents, is_named=is_named)
        except Refusal as refusal:
            nothing, reason = Document.parse(b""), f"{refusal} It cannot be mended."
            found.append(BrokenMap(paths[0], shown_path(before, paths[0]), nothing, nothing, (), (reason,)))
    return found


def with_mended_maps(loaded: Mod, after: Mod, maps: Sequence[BrokenMap]) -> Mod:
    """`loaded` is the mod before the operation, with the maps among its files. Raises Refusal if one has changed."""
    if not maps:
        return after
    mod = loaded.with_documents(after.documents).with_pending(after.pending)
    names, documents = {file.path: name for name, file in mod.files.items()}, {}
    for each in maps:
        document = mod.documents.get(names.get(each.path, ""))
        if document is None or not document.same_bytes(each.read):
            raise Refusal(f"Another program has just changed {each.name}, so nothing was done. Try again.")
        documents[names[each.path]] = document.rewritten(0, len(document.blocks), each.mended.text)
    return mod.edited(documents)


def _word(name: str) -> re.Pattern[bytes]:
    """Packed terrain holds any short ID by chance. A pattern that begins with the ID itself is the quickest."""
    word = re.escape(name.lower().encode(RAW, "replace"))
    return re.compile(rb"%s(?<=[=,\[\s]%s)(?![\w+/])" % (word, word))


def _mend(before: Mod, outcome: Outcome, contents: Mapping[Path, bytes], *, is_named: bool) -> Iterator[BrokenMap]:
    """`contents` has a map, and then the INI file of its name if there is one."""
    after, change, syntax = outcome.mod, outcome.id_change, before.profile.syntax
    files = [ModFile(str(path), path, Role.MAP) for path in contents]
    parts = [Part(file, Document.parse(contents[file.path], WESTERN, file.path.name), syntax) for file in files]
    old = Numbering(before, [Layer(part.file, [part], before.profile) for part in parts])
    # A type that the map's rules lack is the map's own, whatever else has its ID. All maps share the art, though.
    if change and not (change.old.kind.in_art or change.old.name.lower() in old.rules_names(change.old.kind)):
        change = None
    change = change if is_named else None
    edited = [part._replace(document=_followed(part, change.follow(part))) for part in parts] if change else parts
    new = Numbering(after, [Layer(part.file, [part], after.profile) for part in edited])
    for part, later in zip(parts, edited, strict=True):
        shifts = find_shifts(after, (part.document, old), (later.document, new), outcome.successors)
        mends, remains = [], [f"{loss[0].upper()}{loss[1:]}." for loss in losses(before, shifts)]
        if change and later.document is not part.document:
            mends.append(f"It names {change.old.name}.")
        if moved := sum(shift.number is not None for shift in shifts):
            mends.append(f"{counted(moved, 'number')} would mean another type.")
        if change and (left := [one.label for one in lines_in(change.old, later) if one.use is not Use.UNRELATED]):
            remains.append(f"{change.old.name} stays in {listing(left)}.")
        if mends or remains:
            path, mended = part.file.path, renumbered(later.document, shifts)
            yield BrokenMap(path, shown_path(before, path), part.document, mended, tuple(mends), tuple(remains))


def _followed(part: Part, document: Document) -> Document:
    if document.same_bytes(part.document):
        return part.document
    places = blocks_in_the_way(part.document, document) if part.syntax.hashed else ()
    return commented_out(document, places) if places else document
