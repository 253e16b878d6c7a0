"""What follows from a mod's lists and references alone, and whether an edit changes any of it."""

from __future__ import annotations

from functools import partial
from typing import Any

from editor.games.profile import Profile
from editor.ini.document import Block, Document
from editor.mod.layers import PARENT_KEYS
from editor.mod.records import Record
from editor.mod.type_index import TypeIndex
from editor.mod.unused_sections import Strays
from editor.schema.catalogue import Catalogue
from editor.schema.kinds import Kind


class Structure:
    """Caches of what follows from lists and references alone. Mods share one until an edit touches either.

    Threads share these caches, and those of Mod, Layer and References, without locks. That is safe while every cache
    keeps to one rule: build a value in local variables from data that never changes, store it with one assignment
    after all that it depends on, and never alter it. Two threads can then at worst both build the same value.
    """

    def __init__(self, before: Structure | None) -> None:
        self.type_index: TypeIndex | None = None
        # The index of an earlier mod, whose unchanged parts the new index reuses.
        self.earlier: TypeIndex | None = (before.type_index or before.earlier) if before else None
        self.strays: Strays | None = None
        self.earlier_strays: Strays | None = (before.strays or before.earlier_strays) if before else None
        self.own_ini_records: dict[Kind, dict[str, Record]] = {}
        self.sounds: dict[str, str] | None = None
        self.catalogue: Catalogue | None = None
        # What higher packages remember from one edit to the next, by its class. It goes when the mod is closed.
        self.kept: dict[type, Any] = before.kept if before else {}


def restructures(profile: Profile, old: Document, new: Document) -> bool:
    if old is new:
        return False
    if old.bom != new.bom or (old.places is not new.places and old.places != new.places):
        return True
    start, stop, new_stop = old.differing_range(new)
    return stop != new_stop or any(
        map(partial(_block_restructures, profile), old.blocks[start:stop], new.blocks[start:stop])
    )


def _block_restructures(profile: Profile, old: Block, new: Block) -> bool:
    if old is new:
        return False
    other_lists = (*profile.catalogue.word_sections, *profile.catalogue.open_sections)
    is_list = new.name in profile.list_sections or new.name in other_lists
    if is_list or bool(old.values) != bool(new.values):
        return True
    header = old.text.partition("\n")[0]
    if not new.text.startswith(header + "\n") or old.text.endswith("\n") != new.text.endswith("\n"):
        return True
    if list(old.values) == list(new.values) and not (old.repeats_a_key or new.repeats_a_key):
        changed = (key for key, _ in old.values.items() - new.values.items())
        return any(profile.catalogue.is_reference(key) or key in PARENT_KEYS for key in changed)
    return _naming_lines(profile, old) != _naming_lines(profile, new)


def _naming_lines(profile: Profile, block: Block) -> list[tuple[str, str | None]]:
    """Which of a repeated key's lines wins can depend on all the other keys, so those count too."""
    is_reference = profile.catalogue.is_reference
    if block.repeats_a_key:
        return [
            (key, value if is_reference(key) or key in PARENT_KEYS else None)
            for _, key, value in block.assignments()
            if value
        ]
    return [(key, value) for key, value in block.values.items() if is_reference(key) or key in PARENT_KEYS]
