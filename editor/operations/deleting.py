"""Taking an object out of a mod, and out of every line that names it, so that the game makes no empty one."""

from collections.abc import Collection, Iterator
from functools import partial

from editor.errors import Refusal
from editor.ini.document import Document
from editor.ini.editing import remove_lines, set_line
from editor.ini.section_editing import remove_section
from editor.ini.sections import Line
from editor.mod.editing import existing
from editor.mod.lookup import readers
from editor.mod.model import GameObject, Mod
from editor.mod.parts import Part
from editor.mod.records import ObjectId
from editor.operations import ids
from editor.operations.changed_values import also_changes, changed_values
from editor.operations.consequences import side_effects, unread_sections, unseen_teams
from editor.operations.draft import NO_HOUSES, Draft, list_of
from editor.operations.left_alone import doubtful_labels, left_alone
from editor.operations.outcome import IdChange, Outcome
from editor.operations.parallel_lists import realign
from editor.operations.references import (
    POWERUPS,
    SIDES,
    Place,
    Reference,
    Use,
    fitting,
    lines_in,
    references_to_change,
    with_items,
)
from editor.operations.renaming import built_in_crashes, others_reading
from editor.operations.renumbering import with_renumbering
from editor.parameters.emitters import SYSTEM_KEYS
from editor.schema.homes import Home
from editor.schema.keys import CREATING, Key, ValueType
from editor.schema.kinds import Kind
from editor.schema.values import Reading, names_in
from editor.wording import counted, listing

# The game picks from these lists by place: by direction, by damage, or the first and the last.
_ORDERED_LISTS = ("Anim", "AnimList", "SplashList", "DropPod", "OnFire", "TreeFire", "PadAircraft")
_FLAMES = 3


def delete(
    mod: Mod, object_id: ObjectId, replacement: str | None = None, *, art: bool = False, guesses: Collection[Place] = ()
) -> Outcome:
    """Its users get the `replacement`, or nothing. With `art`, an art section that only it reads goes too.

    A line that only may mean the object is changed if it is among `guesses`.
    """
    obj = existing(mod, object_id)
    ids.require_free_kind(obj.kind, "deleted")
    if replacement is not None:
        other = mod.object(obj.kind, replacement)
        if other is None or other.id == obj.id:
            raise Refusal(f"There is no other {obj.kind.label} {replacement}.")
        replacement = other.name
    draft, found = Draft(mod), references_to_change(obj, guesses)
    uses = (Use.GUESS, *_changed_uses(replacement))
    entries, values = [line for line in found if line.use is Use.ENTRY], [line for line in found if line.use in uses]
    _clear_references(draft, [*entries, *values], replacement)
    _remove_sections(draft, obj, [reference.section for reference in found if reference.use is Use.PARENT], art)
    if entries:
        draft.summary.append(f"Takes it out of [{list_of(mod, obj.kind) or obj.mod.profile.list_name(obj.kind)}].")
    _describe(draft, values, replacement)
    named = {(value.section, value.line.key) for value in values}
    named |= set() if replacement else realign(draft, obj.name, {key for _, key in named})
    result = draft.finished()
    crashes = [] if replacement else _lost_values(obj, result)
    crashes += _other_crashes(obj, result)
    warnings = [*draft.warnings, *side_effects(mod, result, {}, {obj.id}), *unseen_teams(obj)]
    changed = [value for value in changed_values(mod, result) if (value.id.name, value.key) not in named]
    warnings += also_changes(value for value in changed if value.id != obj.id)
    left = left_alone(obj, result)
    placed = {line.label: None for line in found if line.use is Use.PLACEMENT and not replacement}
    if placed:
        warnings.append(f"Leaves {obj.name} in {listing(placed)}. Those teams, triggers or places will lack it.")
    if doubtful := doubtful_labels([line for line in left if line.label not in placed]):
        warnings.append(f"Leaves {obj.name} in {doubtful}. The game may crash if it is meant there.")
    change = IdChange(obj, replacement, partial(_deleted_in_map, obj, replacement))
    outcome = Outcome(result, None, f"Delete {obj.name}", (*draft.summary,), (*warnings,), (*crashes,), left, change)
    return with_renumbering(mod, outcome)


def own_art(obj: GameObject) -> str | None:
    """The art section that nothing else reads or inherits from."""
    if not (Home.IMAGE in obj.keys.homes and obj.sections(Home.IMAGE)):
        return None
    shared = any(other.id != obj.id and not other.stray for other in readers(obj.mod, obj.image, Home.ART))
    return None if shared or obj.mod.references.heirs(obj.image, Home.ART) else obj.image


def _changed_uses(replacement: str | None) -> tuple[Use, ...]:
    """What a map places needs some type, so without a replacement those lines stay."""
    return (Use.VALUE, Use.PLACEMENT) if replacement else (Use.VALUE,)


def _deleted_in_map(obj: GameObject, replacement: str | None, part: Part) -> Document:
    draft, file, found = Draft(obj.mod), part.file.name, list(lines_in(obj, part))
    draft.documents[file] = part.document
    _clear_references(draft, [one for one in found if one.use in (Use.ENTRY, *_changed_uses(replacement))], replacement)
    is_needed = obj.home is not Home.RULES or others_reading(obj) or any(one.use is Use.PARENT for one in found)
    document = draft.documents[file]
    return document if is_needed or obj.name not in document.places else remove_section(document, obj.name)


def _clear_references(draft: Draft, found: list[Reference], replacement: str | None) -> None:
    removed: dict[str, list[Line]] = {}
    for reference in found:
        file, line = reference.part.file.name, reference.line
        text: str | None
        if reference.use is Use.ENTRY:
            text = None
        elif replacement:
            text = fitting(draft.base, reference.key, line.value, reference.items, replacement)
        else:
            text = _without(reference)
        if text is None:
            removed.setdefault(file, []).append(line)
        else:
            draft.documents[file] = set_line(draft.documents[file], line, text)
    for file, lines in removed.items():
        draft.documents[file] = remove_lines(draft.documents[file], lines)


def _without(reference: Reference) -> str | None:
    """The value without the object, or None if the line should go. A removed line would let an earlier one show."""
    key, text = reference.key, reference.line.value
    if reference.section == POWERUPS:
        return with_items(text, reference.items, "<none>")
    kept = (item for index, item in enumerate(text.split(",")) if index not in reference.items)
    if rest := ",".join(kept).strip(", \t"):
        return rest
    if key is None:
        return NO_HOUSES if reference.section == SIDES else None
    takes_none = key.type in CREATING or key.type in (ValueType.OWNERS, ValueType.PREREQUISITES)
    return "none" if takes_none and not names_in(key, "none", Reading()) else None


def _remove_sections(draft: Draft, obj: GameObject, heirs: list[str], art: bool) -> None:
    heirs += obj.mod.references.heirs(obj.name, obj.home)
    sharers = [f"the {other.kind.label} {other.name}" for other in others_reading(obj)]
    if sharers or heirs:
        reason = f"{listing(sharers)} reads it too" if sharers else f"{listing(heirs)} inherit from it"
        draft.summary.append(f"Keeps the section [{obj.name}], as {reason}.")
    else:
        _remove(draft, obj.name, obj.home)
    if art and (section := own_art(obj)):
        _remove(draft, section, Home.ART)


def _remove(draft: Draft, section: str, home: Home) -> None:
    if files := [file for file, part in draft.base.parts(home).items() if section in part.document.places]:
        draft.documents |= {file: remove_section(draft.documents[file], section) for file in files}
        draft.summary.append(f"Removes [{section}] and its comments from {listing(files)}.")


def _describe(draft: Draft, values: list[Reference], replacement: str | None) -> None:
    if values:
        action = f"Puts {replacement} in its place in" if replacement else "Takes it out of"
        draft.summary.append(f"{action} {counted(len(values), 'line')}: {listing(value.label for value in values)}.")
    if replacement:
        return
    if early := [value.section for value in values if value.key and value.key.type is ValueType.PREREQUISITES]:
        draft.warnings.append(f"Without this prerequisite, {listing(early)} can be built sooner.")
    if moved := [value.label for value in values if value.line.key in _ORDERED_LISTS and "," in value.line.value]:
        draft.warnings.append(f"The game picks from {listing(moved)} by place, so the other entries change their use.")


def _lost_values(obj: GameObject, result: Mod) -> list[str]:
    users_by_crash: dict[str, list[str]] = {}
    for user, key in obj.mod.users(obj):
        if crash := _crash(result, user.id, key):
            users_by_crash.setdefault(crash, []).append(user.name)
    return [f"{listing(names)} {crash}" for crash, names in users_by_crash.items()]


def _crash(result: Mod, user_id: ObjectId, key: Key) -> str:
    """Why the game cannot do without the value that a user has lost."""
    user = result.get(user_id)
    if user and key.name == "OnFire" and 0 < len(user.names(key)) < _FLAMES:
        return "will have fewer than three flames in OnFire, so the game may crash when a building burns."
    if user is None or user.names(key):
        return ""
    lacks = f"will have no {key.name}"
    match user.kind, key.name:
        case Kind.WEAPON, "Projectile" | "Warhead":
            return f"{lacks}, so the game will crash when it is fired."
        case Kind.WEAPON, "AttachedParticleSystem" if any(user[flag] for flag in SYSTEM_KEYS):
            return f"{lacks}, so the game will crash on its first shot."
        case Kind.PROJECTILE, "AirburstWeapon" if user["Splits"]:
            return f"{lacks}, so the game will crash when it splits."
        case Kind.BUILDING, "SpecialAnim" if user["SiloDamage"]:
            return f"{lacks}, so the game will crash as it fills."
        case (Kind.SETTINGS, _) | (Kind.SUPERWEAPON, "WeaponType") | (_, "HoldsWhat" | "Sequence"):
            return f"{lacks}, and the game may crash when it needs one."
        case _, "Warhead" if user["Damage"]:
            return f"{lacks}, and the game may crash when it does its Damage."
        case Kind.BUILDING, "Primary" if user["IsBaseDefense"]:
            return f"{lacks}, and the game may crash on a base defence without one."
    return ""


def _other_crashes(obj: GameObject, result: Mod) -> Iterator[str]:
    if unread := [other.name for other in unread_sections(obj.mod, result)]:
        yield f"Only {obj.name} makes the game read {listing(unread)} in time. What else uses that may crash."
    if built_in := built_in_crashes(obj):
        yield from built_in
    elif obj.kind is Kind.HOUSE and len(result.objects(obj.kind)) < len(needed := result.profile.needed_houses):
        yield f"The game needs at least {counted(len(needed), 'house')}, and may crash with fewer."
