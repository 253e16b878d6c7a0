"""Values that name something which does not exist. The game makes an empty type of it, or drops it."""

from collections.abc import Iterator
from functools import lru_cache

from editor.artwork.files import find_picture
from editor.artwork.sounds import why_silent
from editor.checks.context import Context
from editor.checks.finding import Check, Entry, Finding, shortened
from editor.checks.fixes import register, register_sound, replace_item, rewrite
from editor.checks.problem import Fix, Severity
from editor.checks.rules.armament import is_slot_read
from editor.checks.suggestions import Suggester, did_you_mean
from editor.games.file_roles import Role
from editor.games.quirks import Quirk
from editor.mod.ai_texts import used_by_ai
from editor.mod.model import GameObject, Mod
from editor.schema.keys import CREATING, NAME_LISTS, NO_EFFECT, SOUND_TYPES, Key, ValueType
from editor.schema.kinds import TECHNOS, Kind
from editor.schema.values import NO_TYPE, names_in

MISSING_WEAPON = Check("missing-weapon", Severity.CRASH, "A unit's weapon has no section, and so no projectile.")
MISSING = Check("missing-section", Severity.WARNING, "A name has no section, so the game makes an empty type.")
NAME_CASE = Check("name-case", Severity.WARNING, "A type's first mention and its section differ in letter case.")
UNKNOWN_NAME = Check("unknown-name", Severity.WARNING, "A prerequisite, owner, superweapon or the like is dropped.")
UNKNOWN_SOUND = Check("unknown-sound", Severity.WARNING, "A sound is not in `[SoundList]`.")
MISSING_SOUND = Check("missing-sound", Severity.WARNING, "The game will not find a sample of a sound.")

_CONSEQUENCES = {
    ValueType.PREREQUISITES: "drops it, so this can be built without it",
    ValueType.OWNERS: "drops it",
}
_ALWAYS_READ = (Role.LANGRULE, Role.LANGFS)


def names_something(key: Key) -> bool:
    if key.group == NO_EFFECT:
        return False
    return bool(key.targets) or key.of == "colour"


def check_names(context: Context, entry: Entry) -> Iterator[Finding]:
    """Many objects have the same value, such as Owner=GDI, so one that proves good is noted for the caller to skip."""
    key, mod = entry.key, context.mod
    value = (key.name, entry.obj.kind, entry.text, entry.layer)
    if key.name.startswith("TurretAnim") and entry.obj["TurretAnimIsVoxel"]:
        return  # With TurretAnimIsVoxel, TurretAnim names a model.
    if not entry.obj.stray:  # The game never reads it, so its look-ups are not limited by the reading order.
        context.good_references.add(value)
    for name in dict.fromkeys(names_in(key, entry.text, entry.obj.reading(entry.layer))):
        if name != name.strip():
            continue  # A space in a list has a check of its own.
        if key.type in CREATING:
            found = _check_made(context, entry, name)
        elif key.type in SOUND_TYPES:
            found = _silent_sound(entry, name) if name.lower() in mod.sounds else _unknown_sound(context, entry, name)
        else:
            found = _check_looked_up(context, entry, name)
        if found:
            context.good_references.discard(value)
            yield from [found] if entry.wins else _when_not_overridden(entry, found)


def _when_not_overridden(entry: Entry, found: Finding) -> list[Finding]:
    """A name that only Firestorm, a multiplayer file or a map replaces still counts in the games without that file."""
    layers = [layer for layer, section in entry.obj.sections(entry.key.home) if entry.key.name in section]
    later = [layer.main for layer in layers[layers.index(entry.layer) + 1 :]]
    if any(file.role in _ALWAYS_READ for file in later):
        return []
    message = f"{found.message} This line counts only when {later[0].name} is not loaded."
    severity = Severity.NOTE if found.severity is Severity.NOTE else Severity.WARNING
    return [found._replace(message=message, severity=severity)]


def _check_made(context: Context, entry: Entry, name: str) -> Finding | None:
    mod, kind = context.mod, entry.key.targets[0]
    record = mod.type_index.records[kind].get(name.lower())
    spelt = record.id.name if record else name
    layers = (mod.art,) if kind.in_art else mod.layers
    for layer in layers:
        if layer.section(spelt):
            return None
    if not context.has_file_of(kind):
        return None
    held = kind is Kind.WEAPON and entry.obj.kind in TECHNOS
    if held and not is_slot_read(entry.obj, entry.key.name):
        return None
    other = context.other_spelling(spelt, in_art=kind.in_art, unread=not held)
    if not held and ((record and record.listed) or (other and name != spelt)):
        return None  # The list, or the first mention, has the problem.
    result = "crashes when it looks for a target" if held else f"makes an empty {kind.label}"
    severity = Severity.WARNING if held and _never_built(context, entry.obj) else None
    if other:
        message = f"The game first meets this name as {spelt}, so it never reads [{other}], and {result}."
        fix = _respell(entry, name, other) if name == spelt else None
        return (MISSING_WEAPON if held else NAME_CASE).at(entry, message, fix, severity)
    if kind is Kind.ANIM:
        if mod.archives.game_present and find_picture(mod.archives, f"{name.upper()}.SHP"):
            return None
        result = "shows it only if there is an SHP of that name"
    meant = context.suggester(("section", kind), lambda: _with_sections(mod, kind), kind).nearest(name)
    if meant in _items(entry.text):
        meant = None  # The list has that one already.
    message = f"{entry.key.name} names {shortened(name)}, which has no section, so the game {result}."
    if any(spelt in part.document.places for layer in layers for part in layer.parts):
        message += " A header with no key below it does not count."
    if "," in name:
        message += f" {entry.key.name} takes one name, not a list."
    check = MISSING_WEAPON if held else MISSING
    return check.at(entry, message + did_you_mean(meant), _respell(entry, name, meant), severity)


def _never_built(context: Context, unit: GameObject) -> bool:
    """Whether nothing builds or makes a unit, in an engine that minds its weapons only then."""
    is_off_sidebar = unit.kind is not Kind.BUILDING and unit.text("TechLevel") == "-1"
    is_spared = is_off_sidebar and unit.mod.profile.has(Quirk.WEAPON_CHECKED_WHEN_BUILT)
    return is_spared and not unit.mod.users(unit) and unit.id not in context.fact(used_by_ai)


def _check_looked_up(context: Context, entry: Entry, name: str) -> Finding | None:
    mod, key = context.mod, entry.key
    if key.targets == (Kind.SEQUENCE,) or not context.has_rules:
        return None
    if key.targets == (Kind.SIDE,):
        return _check_side(context, entry, name)
    if not key.targets:
        colours = context.suggester("colour", lambda: mod.colours)
        return _dropped(entry, name, "[Colors]", colours) if colours and name not in colours else None
    groups = key.choices.words
    found = mod.type(key.targets, name)
    if found and _made_later(found, entry):
        message = f"{found.name} does not exist yet when the game reads {entry.layer.main.name}, so it is dropped."
        return UNKNOWN_NAME.at(entry, message, register(found, entry.layer))
    kind = key.targets[0]
    if found or name.upper() in groups:
        return None
    where = f"[{mod.profile.list_name(kind)}]" if len(key.targets) == 1 else "any list"
    if len(key.targets) == 1 and (stray := mod.object(kind, name)):
        message = f"{name} is not in {where}, and {key.name} only looks names up, so the game ignores it."
        return UNKNOWN_NAME.at(entry, message, register(stray, mod.layers[0]))
    known = context.suggester(
        (key.type, key.of),
        lambda: [*groups, *(obj.name for kind in key.targets for obj in mod.objects(kind))],
        *key.targets,
    )
    dropped = _dropped(entry, name, where, known)
    # Rules with no type of the kind at all are likely a few sections out of a larger file.
    return dropped if context.is_whole or mod.type_index.records[kind] else dropped._replace(severity=Severity.NOTE)


def _check_side(context: Context, entry: Entry, name: str) -> Finding | None:
    """Working mods name sides that no list has, so it is a warning only when it looks like a typo."""
    sides = context.types(Kind.SIDE)
    if not sides or name in sides or name.lower() in NO_TYPE:
        return None
    meant = sides.nearest(name, likeness=0.65)
    message = f"{shortened(name)} is not a key of [Sides]. Some engines make it a new side, and some ignore it."
    severity = None if meant else Severity.NOTE
    return UNKNOWN_NAME.at(entry, message + did_you_mean(meant), _respell(entry, name, meant), severity)


def _made_later(named: GameObject, entry: Entry) -> bool:
    """Whether the look-up fails because the game makes the type only later."""
    return entry.obj.reading(entry.layer).find(entry.key, named.name) is None


def _dropped(entry: Entry, name: str, where: str, known: Suggester) -> Finding:
    meant, result = known.nearest(name, likeness=0.65), _CONSEQUENCES.get(entry.key.type, "ignores it")
    message = f"{entry.key.name} names {shortened(name)}, which is not in {where}. The game {result}."
    return UNKNOWN_NAME.at(entry, message + did_you_mean(meant), _respell(entry, name, meant))


def _silent_sound(entry: Entry, name: str) -> Finding | None:
    reason = why_silent(entry.obj.mod, name)
    return MISSING_SOUND.at(entry, f"{entry.key.name} names {name}, which lacks a sample. {reason}") if reason else None


def _unknown_sound(context: Context, entry: Entry, name: str) -> Finding | None:
    if not context.has_sounds or name.lower() in NO_TYPE:
        return None
    message = f"{entry.key.name} names {shortened(name)}, which is not in [SoundList], so it does not play."
    if layer := next((layer for layer in context.mod.sound_layers if name in layer.names), None):
        return UNKNOWN_SOUND.at(entry, message, register_sound(name, layer))
    meant = context.suggester("sound", context.mod.sounds.values).nearest(name)
    return UNKNOWN_SOUND.at(entry, message + did_you_mean(meant), _respell(entry, name, meant))


def _with_sections(mod: Mod, kind: Kind) -> list[str]:
    names = mod.names(kind)
    return [name for layer in ((mod.art,) if kind.in_art else mod.layers) for name in names if name in layer.names]


def _respell(entry: Entry, name: str, meant: str | None) -> Fix | None:
    if meant is None:
        return None
    if entry.key.type not in NAME_LISTS:
        return rewrite(entry, meant)
    return replace_item(entry, name, meant) if name in _items(entry.text) else None


@lru_cache(maxsize=1)
def _items(text: str) -> set[str]:
    """The items of a list. They are cached, because this is called for each item of a long list."""
    return set(text.strip().split(","))
