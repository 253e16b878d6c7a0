"""Carrying edits over to a mod whose files have changed: the unsaved ones, and those of the undo history."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from editor.ini.document import Document
from editor.mod.history import Edit
from editor.mod.model import Mod
from editor.storage.merging.documents import Clash, merged_document
from editor.storage.rereading import counterpart

Versions = Mapping[str, tuple[Document, Document]]  # By file: before some edits, and after them.


class Replayed(NamedTuple):
    mod: Mod
    clashes: list[Clash]


def replayed(edits: Versions, onto: Mod, keep_mine: Collection[Clash] = ()) -> Replayed:
    """Apply edits to `onto`. Where an edit clashes and is not in `keep_mine`, `onto` wins."""
    clashes: dict[Clash, None] = {}

    def settle(clash: Clash) -> bool:
        clashes[clash] = None
        return clash in keep_mine

    documents = {
        name: merged_document(name, before, after, onto.documents[name], settle)
        for name, (before, after) in edits.items()
        if name in onto.documents
    }
    exact = {name: new for name, new in documents.items() if new.same_bytes(edits[name][1])}
    blended = {name: new for name, new in documents.items() if name not in exact}
    return Replayed(onto.with_documents(exact).edited(blended), list(clashes))


def unsaved_edits(mod: Mod, saved: Mod, fresh: Mod) -> Versions:
    """The saved and edited versions of the files, by the names that they have in `fresh`."""
    return {
        new.name: (saved.documents[name], document)
        for name, document in mod.documents.items()
        if not document.same_bytes(saved.documents[name]) and (new := counterpart(mod.files[name], fresh.files))
    }


def versions_along(mod: Mod, edits: Iterable[Edit]) -> Iterable[Versions]:
    """What each edit in turn makes of the files that it touches, starting from `mod`."""
    documents = dict(mod.documents)
    for edit in edits:
        versions = {}
        for splice in edit.splices:
            before = documents[splice.file]
            documents[splice.file] = splice.applied_to(before)
            versions[splice.file] = (before, documents[splice.file])
        yield versions
