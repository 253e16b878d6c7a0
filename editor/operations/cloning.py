"""Copies of objects, in their own mod or from another one. The game reads a copy as it reads the original."""

from collections.abc import Callable, Iterator, Mapping

from editor.errors import Refusal
from editor.ini.editing import set_line
from editor.ini.sections import all_lines
from editor.mod.editing import destination, existing
from editor.mod.lookup import readers
from editor.mod.model import GameObject, Mod
from editor.mod.records import ObjectId
from editor.operations import ids
from editor.operations.clone_writer import CloneWriter
from editor.operations.consequences import Names, differing_keys, side_effects
from editor.operations.draft import Draft
from editor.operations.file_copies import FileCopier
from editor.operations.implied import changed_files
from editor.operations.outcome import Outcome, as_found
from editor.operations.references import redirected
from editor.operations.renumbering import with_renumbering
from editor.schema.homes import Home
from editor.schema.keys import Key
from editor.schema.kinds import Kind
from editor.wording import listing

_Pairs = list[tuple[GameObject, GameObject]]  # Each original with its copy.
_WAYS_BACK = {"DeploysInto": "UndeploysInto", "UndeploysInto": "DeploysInto"}


def clone(
    mod: Mod,
    object_id: ObjectId,
    name: str,
    children: Names | None = None,
    source: Mod | None = None,
    file: str | None = None,
    *,
    files: bool = False,
) -> Outcome:
    """Copy an object as `name`, and each of `children` under the ID given for it. `source` is the mod that has them.

    From another mod, an object may keep its ID. It then replaces the one that this mod has.
    Where `file` is a layer after the first, the copies go there whole, and so renumber no type of the layers before.
    With `files`, the art and sound files of the copies come along.
    """
    names = {object_id: name, **(children or {})}
    later = [index for index, layer in enumerate(mod.layers) if index and layer.part(file)]
    starts = {one: later[0] for one in names if later and not one.kind.has_own_ini}
    outcome = _copied(mod, source or mod, names, lambda draft: None, starts, files)
    if source is None:
        outcome = outcome._replace(summary=(*outcome.summary, *_shared_art(existing(mod, object_id), names)))
    return outcome._replace(label=f"Clone {object_id.name} as {name}")


def make_own_copy(
    mod: Mod,
    user_id: ObjectId,
    key: Key | str,
    name: str,
    new_name: str,
    children: Names | None = None,
    *,
    files: bool = False,
) -> Outcome:
    """Copy the object `name` that a user's key refers to, and point that key, and nothing else, at the copy."""
    user = existing(mod, user_id)
    key = user.key(key)
    shared = shared_by(user, key, name)
    section = user.section_name(key.home)

    def point_at_copy(draft: Draft) -> None:
        names = {shared.id: new_name}
        for file, part in mod.parts(key.home).items():
            for line in all_lines(draft.documents[file], section, part.syntax):
                if line.key == key.name and (text := redirected(mod, key, line.value, names)) != line.value:
                    draft.documents[file] = set_line(draft.documents[file], line, text)
        if (source := user.setting(key).source) and source.section != section:
            draft.set_value(destination(user, key)[1], section, key.name, redirected(mod, key, source.text, names))
        draft.summary.append(f"Points {key.name} of {user.name} at {new_name}. Other users keep {shared.name}.")
        others = readers(mod, section, key.home)
        if sharing := [other.name for other in others if other.id != user.id and key.name in other.keys]:
            draft.warnings.append(f"[{section}] is read by {listing(sharing)} too, which will also use {new_name}.")

    outcome = _copied(mod, mod, {shared.id: new_name, **(children or {})}, point_at_copy, {}, files)
    return outcome._replace(label=f"{user.name}: own copy of {shared.name}")


def shared_by(user: GameObject, key: Key, name: str) -> GameObject:
    found = next((obj for obj in user.follow_all(key) if obj.name.lower() == name.lower()), None)
    if found is None:
        raise Refusal(f"{key.name} of {user.name} does not refer to {name}.")
    return found


def _copied(
    mod: Mod, source: Mod, names: Names, connect: Callable[[Draft], None], starts: dict[ObjectId, int], files: bool
) -> Outcome:
    root = next(iter(names))
    ids.require_free_kind(root.kind, "cloned")
    _require_free(mod, source, names)
    while True:
        copies = CloneWriter(mod, source, names, starts)
        connect(copies.draft)
        result = copies.draft.finished()
        # A type with no list reads no section that comes before the layer which first names it.
        if not (late := copies.named_too_late(result)):
            break
        starts |= late
    draft, made = copies.draft, {ObjectId(old.kind, new) for old, new in names.items()}
    pairs = [(obj, _copy_of(result, obj, names[obj.id])) for obj in copies.originals]
    draft.warnings += [warning for pair in pairs if not files for warning in changed_files(*pair)]
    draft.warnings += _difference_warnings(pairs, names, source is not mod)
    draft.warnings += [warning for pair in pairs for warning in _turning_back(*pair)]
    if root.kind in (Kind.WEAPON, Kind.PROJECTILE) and not result.type((root.kind,), names[root]):
        draft.summary.append(f"{names[root]} joins no list: the game will read it once something uses it.")
    warnings = dict.fromkeys([*draft.warnings, *side_effects(mod, result, {}, made)])
    outcome = Outcome(result, as_found(result, ObjectId(root.kind, names[root])), "", (*draft.summary,), (*warnings,))
    return with_renumbering(mod, _with_files(outcome, source, pairs, names) if files else outcome)


def _copy_of(result: Mod, original: GameObject, name: str) -> GameObject:
    return result.type((original.kind,), name) or result.blank(ObjectId(original.kind, name))


def _with_files(outcome: Outcome, source: Mod, pairs: _Pairs, names: Names) -> Outcome:
    copier = FileCopier(outcome.mod, source)
    for original, copy in pairs:
        copier.add_object(original, copy, with_art=ObjectId(Kind.ART, original.image) in names)
    return copier.finished(outcome)


def _shared_art(obj: GameObject, names: Names) -> list[str]:
    if not (Home.IMAGE in obj.keys.homes and obj.sections(Home.IMAGE)) or ObjectId(Kind.ART, obj.image) in names:
        return []
    keys = listing(key.name for key in obj.written_keys(Home.IMAGE))
    return [f"{names[obj.id]} and {obj.name} share the art section [{obj.image}]. An edit there ({keys}) changes both."]


def _turning_back(original: GameObject, copy: GameObject) -> Iterator[str]:
    """A warning if the copy deploys or undeploys into something that turns back into the original."""
    for there, back in _WAYS_BACK.items():
        other = copy.follow(there) if there in copy.keys else None
        home = other.follow(back) if other and back in other.keys else None
        if other and home and home.id == original.id != copy.id:
            yield (
                f"{copy.name} keeps {there}={other.name}, which turns back into {original.name}. For a pair of its "
                f"own, clone {other.name} too, and point {there} and {back} of the two copies at each other."
            )


def _require_free(mod: Mod, source: Mod, names: Mapping[ObjectId, str]) -> None:
    taken: dict[tuple[Home, str], str] = {}
    for old, new in names.items():
        if source is not mod and new == old.name:
            require_replaceable(mod, source, old)
        else:
            ids.require_free(mod, old.kind, new)
        if taken.setdefault((old.kind.home, new.lower()), old.name) != old.name:
            raise Refusal(f"Two of the copies would be called {new}.")


def require_replaceable(mod: Mod, source: Mod, old: ObjectId) -> None:
    """Refuse to let another mod's object keep an ID that belongs to something else here."""
    if old.kind in (Kind.ART, Kind.SOUND):
        return
    if (own := mod.type((old.kind,), old.name)) and own.name != old.name:
        raise Refusal(f"This mod spells {old.name} as {own.name}. Rename that first, or choose another ID.")
    home = old.kind.home
    there = {obj.id for obj in readers(source, old.name, home)}
    for obj in readers(mod, old.name, home):
        if not obj.stray and obj.id not in there and obj.sections(Home.IMAGE if old.kind.in_art else home):
            raise Refusal(f"In this mod, [{old.name}] belongs to the {obj.kind.label} {obj.name}. Choose another ID.")


def _difference_warnings(pairs: _Pairs, names: Names, foreign: bool) -> list[str]:
    warnings, keys, defaults, empty = [], [], [], []
    for original, copy in pairs:
        for key in differing_keys(original, copy, names):
            if (key.name, key.home) == ("Image", Home.IMAGE):
                continue
            if foreign and not original.text(key):
                defaults.append(key.name)
            else:
                keys.append(f"{copy.name}'s {key.name}")
        targets = [target for key in copy.reference_keys(copy.home) for target in copy.follow_all(key)]
        empty += [target.name for target in targets if foreign and not (target.has_section or target.record.listed)]
    if keys:
        cause = "this mod lacks what they name, or has other rules" if foreign else "it treats the ID specially"
        warnings.append(f"The game will read {listing(keys)} differently, because {cause}.")
    if empty:
        warnings.append(f"This mod has no section for {listing(empty)}, which the copy names.")
    if defaults:
        warnings.append(f"This mod has other defaults for keys that are not set: {listing(defaults)}.")
    return warnings
