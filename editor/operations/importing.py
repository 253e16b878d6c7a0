"""Importing an object from another mod: what this mod lacks of it, and where their IDs clash."""

from enum import StrEnum

from editor.errors import Refusal
from editor.mod.editing import existing
from editor.mod.model import GameObject, Mod
from editor.mod.records import ObjectId
from editor.operations import ids
from editor.operations.children import children_of, limit_of, reachable, sounds_of
from editor.operations.cloning import clone, require_replaceable
from editor.operations.consequences import Names, differing_keys
from editor.operations.file_copies import FileCopier
from editor.operations.outcome import Outcome
from editor.schema.kinds import Kind
from editor.wording import listing


class Standing(StrEnum):
    """What this mod has under the ID of one of the other mod's objects."""

    LACKS = "nothing"
    SAME = "the same"
    DIFFERS = "another one"
    TAKEN = "something else"  # Of another kind or spelling, so it cannot be replaced.


class Import:
    """An object of `source` on its way into `mod`."""

    def __init__(self, mod: Mod, source: Mod, object_id: ObjectId) -> None:
        self.mod, self.source, self.root = mod, source, existing(source, object_id)
        self.children = children_of(self.root, mod)
        self._objects = {object_id: self.root}
        self._objects |= {one.id: existing(source, one.id) for one in self.children if one.id.kind is not Kind.ART}
        self._sounds = [sound for obj in self._objects.values() for sound in sounds_of(obj)]
        if mod.sounds:
            self.children += dict.fromkeys(self._sounds)
            self._objects |= {sound.id: existing(source, sound.id) for sound in self._sounds}
        every = dict.fromkeys([object_id, *(child.id for child in self.children)])
        self.standings = {one: self._standing(one) for one in every}
        self.lacking = [one for one in every if self.standings[one] in (Standing.LACKS, Standing.TAKEN)]
        self.suggested: dict[ObjectId, str] = {}  # For each, an ID with which it replaces nothing.
        taken = [one.name for one in every]
        for one, standing in self.standings.items():
            limit = limit_of(one, self.children)
            self.suggested[one] = one.name if standing is Standing.LACKS else ids.suggest_id(mod, *one, taken, limit)
            taken.append(self.suggested[one])

    def outcome(self, name: str | None = None, children: Names | None = None, file: str | None = None) -> Outcome:
        """Copy the object as `name`, and `children` under the IDs given. One that keeps its ID replaces this mod's.

        By default it keeps its ID, and takes along the children that this mod lacks.
        """
        root = self.root.id
        names = {child: self.suggested[child] for child in self.lacking} if children is None else children
        # A child that stays behind needs none of its own children.
        names = {child: names[child] for child in reachable(root, self.children, names)}
        name = root.name if name is None else name
        outcome = clone(self.mod, root, name, names, self.source, file, files=True)
        staying = [child.id for child in self.children if child.parent in (root, *names) and child.id not in names]
        warnings = list(outcome.warnings)
        if differing := [child.name for child in staying if self.standings[child] is Standing.DIFFERS]:
            warnings.append(f"This mod keeps its own {listing(differing)}, and the other mod's differs.")
        if not self.mod.sounds and (sounds := [one.id.name for one in self._sounds if one.parent in (root, *names)]):
            warnings.append(f"This mod has no sound list, so the entries of {listing(sounds)} stay behind.")
        label = f"Import {root.name}" + (f" as {name}" if name != root.name else "")
        return outcome._replace(label=label, warnings=tuple(warnings))

    def _standing(self, object_id: ObjectId) -> Standing:
        mod, source, (kind, name) = self.mod, self.source, object_id
        if kind in (Kind.ART, Kind.SEQUENCE):
            has, same = bool(mod.art.section(name)), mod.art.section(name) == source.art.section(name)
        else:
            own = mod.get(object_id)
            has = bool(own and (own.record.listed or own.has_section) and not (own.stray and kind is Kind.ANIM))
            same = bool(own and has and _reads_alike(self._objects[object_id], own))
        if has:
            return Standing.SAME if same and not self._files_differ(object_id) else Standing.DIFFERS
        try:
            require_replaceable(mod, source, object_id)
        except Refusal:
            return Standing.TAKEN
        return Standing.LACKS

    def _files_differ(self, object_id: ObjectId) -> bool:
        copier = FileCopier(self.mod, self.source)
        if object_id.kind in (Kind.ART, Kind.ANIM, Kind.SOUND):
            for obj in self._drawn_with(object_id):
                copier.add_object(obj, obj, with_art=True)
        return copier.meets_other_files

    def _drawn_with(self, art: ObjectId) -> list[GameObject]:
        return [obj for obj in self._objects.values() if art in (obj.id, ObjectId(Kind.ART, obj.image))]


def _reads_alike(theirs: GameObject, mine: GameObject) -> bool:
    """A difference in the two mods' defaults does not count, as no import would change it."""
    unknown = [key for obj in (theirs, mine) for key in obj.written_keys(obj.home) if not key.is_known]
    keys = [key for key in differing_keys(theirs, mine, {}) if key.home is theirs.home]
    return all(theirs.text(key.name) == mine.text(key.name) for key in keys + unknown)
