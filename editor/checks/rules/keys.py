"""Keys that no object reads where they stand: misspelt, in the wrong file, or on the wrong kind of object."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from editor.checks.context import Context
from editor.checks.finding import Check, Entry, Finding, file_word, shortened, spot_of
from editor.checks.fixes import comment_out, rename_key
from editor.checks.problem import Fix, Severity
from editor.checks.rules.lines import has_look_alike
from editor.checks.suggestions import nearest
from editor.games.file_roles import CLIENT_INHERITS, INHERITS, Role
from editor.games.profile import Profile
from editor.games.quirks import Quirk
from editor.games.relatives import other_engines, other_games
from editor.ini.editing import remove_key
from editor.mod import editing
from editor.mod.model import GameObject, Mod
from editor.schema.catalogue import Catalogue
from editor.schema.homes import Home
from editor.schema.key_set import KeySet
from editor.schema.keys import NO_EFFECT, Key
from editor.schema.kinds import TECHNOS, Kind

KEY_CASE = Check("key-case", Severity.WARNING, "A key is in the wrong letter case, so it is not read.")
MISSPELT = Check("misspelt-key", Severity.WARNING, "An unknown key is close to a known one.")
WRONG_FILE = Check("wrong-file", Severity.WARNING, "A key of art stands in rules, or the other way round.")
WRONG_SECTION = Check("wrong-section", Severity.WARNING, "A key belongs to a related object or another global section.")
WRONG_KIND = Check("wrong-kind", Severity.NOTE, "A key belongs to another kind of object.")
UNREAD = Check("unread-key", Severity.NOTE, "A key that real files hold, and that the engine never reads.")
EXTENSION = Check("extension-key", Severity.WARNING, "A key needs another engine or game. A note if stock has it.")
UNKNOWN = Check("unknown-key", Severity.WARNING, "No engine is known to read this key. A note if a newer release may.")

FOR_TOOLS = frozenset({INHERITS, CLIENT_INHERITS, "FSName", "EditorCategory"})  # Map editors read the last two.
_EASILY_CONFUSED = {
    Kind.WEAPON: (Kind.PROJECTILE, Kind.WARHEAD),
    Kind.PROJECTILE: (Kind.WEAPON, Kind.WARHEAD),
    Kind.WARHEAD: (Kind.WEAPON, Kind.PROJECTILE),
    Kind.PARTICLE: (Kind.PARTICLE_SYSTEM,),
    Kind.PARTICLE_SYSTEM: (Kind.PARTICLE,),
    Kind.ANIM: (Kind.VOXEL_ANIM,),
    Kind.VOXEL_ANIM: (Kind.ANIM,),
    **dict.fromkeys(TECHNOS, (Kind.WEAPON,)),
}
_HOUSES = (Kind.HOUSE, Kind.SIDE)  # A side may share its section with a house.
_OF_A_HOUSE_IN_A_MAP = re.compile(
    r"Credits|Edge|IQ|TechLevel|PlayerControl|ActsLike|Allies|PercentBuilt|NodeCount|Ratio[A-Z]\w+|\d{3}"
)


def check_unknown(context: Context, entry: Entry) -> Iterator[Finding]:
    """Check a key that the entry's own object does not read."""
    mod, name = context.mod, entry.key.name
    if name in FOR_TOOLS or name.startswith(("//", "#")) or name != name.strip() or has_look_alike(name):
        return  # The checks in `lines` report these more exactly.
    if name == "Name" and entry.obj.kind is Kind.SETTINGS:
        return  # It labels the rules when the player must choose among several.
    if entry.obj.kind in _HOUSES and entry.layer.main.role is Role.MAP and _OF_A_HOUSE_IN_A_MAP.fullmatch(name):
        return  # The scenario reads these, not the rules.
    in_art = entry.key.home is not Home.RULES
    key_sets = context.key_sets(entry.obj.section_name(entry.key.home), in_art=in_art)
    if any(key_in(keys, name, in_art) for keys in key_sets):
        return
    engine = _first_to_read(other_engines(mod.profile), entry, in_art)
    if engine is None:
        yield wrong_case(entry, key_sets) or _misplaced(context, entry, in_art) or _unknown(mod, entry, in_art)
    elif not mod.profile.is_guess:
        is_dropped = engine.folders[-1] in mod.profile.folders  # An expansion can read less than its base game.
        claim = f"works only in plain {engine.label}" if is_dropped else f"needs {engine.label}"
        message = f"{name} {claim}. {mod.profile.label} ignores it."
        yield EXTENSION.at(entry, message, severity=_note_if_in_stock(entry))


def key_in(keys: KeySet, name: str, in_art: bool) -> Key | None:
    return keys.get(name, Home.ART) or keys.get(name, Home.IMAGE) if in_art else keys.get(name, Home.RULES)


def _first_to_read(profiles: list[Profile], entry: Entry, in_art: bool) -> Profile | None:
    """The first of these profiles in which the entry's key has an effect where it stands."""
    for profile in profiles:
        key = key_in(profile.catalogue.keys_of(entry.obj.kind, entry.obj.name), entry.key.name, in_art)
        if key and key.group != NO_EFFECT:
            return profile
    return None


def wrong_case(entry: Entry, others: Iterable[KeySet] = ()) -> Finding | None:
    """`others` are the keys of all that read the section, as a wall's building and its overlay both do."""
    name, in_art = entry.key.name, entry.key.home is not Home.RULES
    spellings = (_by_lower_case(keys, in_art).get(name.lower()) for keys in (entry.obj.keys, *others))
    meant = next(filter(None, spellings), None)
    if meant is None or meant == name:
        return None
    message = f"Letter case counts: the game reads {meant}, not {name!r}."
    return KEY_CASE.at(entry, message, _rename(entry, meant), _note_if_in_stock(entry))


def _note_if_in_stock(entry: Entry) -> Severity | None:
    return Severity.NOTE if entry.key.name in entry.obj.mod.catalogue.unread_keys else None


def _misplaced(context: Context, entry: Entry, in_art: bool) -> Finding | None:
    obj, name, catalogue = entry.obj, entry.key.name, context.mod.catalogue
    if name == "Image" and in_art:
        return WRONG_KIND.at(entry, "In art, Image works only for buildings and animations.")
    if proper := obj.keys.get(name):
        message = f"The game reads {name} from [{obj.section_name(proper.home)}] in {file_word(proper.home)}, not here."
        return WRONG_FILE.at(entry, message, _move(entry, obj, proper) if context.has_art else None)
    if obj.kind is Kind.SETTINGS:
        by_section = ((other, catalogue.keys_of(Kind.SETTINGS, other)) for other in catalogue.settings_sections)
        sections = (other for other, keys in by_section if name in _names_at(keys, False))
        section = next(sections, None)
        if section and (owner := context.mod.settings(section)).key(name).group != NO_EFFECT:
            message = f"The game reads {name} from [{section}], not from [{obj.name}]."
            return WRONG_SECTION.at(entry, message, _move(entry, owner, owner.key(name)))
    kinds = _kinds_by_key(context.mod.profile.catalogue).get(name, ())
    related = next((kind for kind in _EASILY_CONFUSED.get(obj.kind, ()) if kind in kinds), None)
    if related and entry.key.home is obj.home:
        reason = f"It is a key of {related.plural.lower()}, not of {obj.kind.plural.lower()}."
        return WRONG_SECTION.at(entry, f"{name} has no effect here. {catalogue.unread_keys.get(name) or reason}")
    if name in catalogue.unread_keys:
        return UNREAD.at(entry, f"{name} has no effect. {catalogue.unread_keys[name]}")
    if kinds:
        owners = " and ".join(kind.plural.lower() for kind in kinds[:2])
        return WRONG_KIND.at(entry, f"{name} has no effect on {obj.kind.plural.lower()}. It is a key of {owners}.")
    return None


def _unknown(mod: Mod, entry: Entry, in_art: bool) -> Finding:
    name = shortened(entry.key.name)
    if entry.obj.kind is Kind.WEAPON and re.fullmatch("BurstDelay[0-9]+", name):
        return UNKNOWN.at(entry, f"The game reads BurstDelay0 to BurstDelay3 only, so it ignores {name}.")
    # A number past the end of a family, as in PowerUp4Anim, is no sign of the other game.
    if not re.search("[0-9]", name) and (game := _first_to_read(other_games(mod.profile), entry, in_art)):
        return EXTENSION.at(entry, f"{name} is a key of {game.label}. This game ignores it.")
    if meant := _nearest_key(entry.obj.keys, in_art, entry.key.name):
        return MISSPELT.at(entry, f"The game has no key {name}. Did you mean {meant}?", _rename(entry, meant))
    if mod.profile.has(Quirk.STILL_GAINS_KEYS):
        message = f"Ricochet does not know {name}. A newer {mod.profile.label} may."
        return UNKNOWN.at(entry, message, severity=Severity.NOTE)
    return UNKNOWN.at(entry, f"The game has no key {name}, and ignores the line.")


def _rename(entry: Entry, meant: str) -> Fix | None:
    """There is no fix if the real key is there too with another value, as only the modder knows which is meant."""
    real = entry.layer.section(entry.obj.section_name(entry.key.home)).get(meant)
    if real is None:
        return rename_key(entry, meant)
    return comment_out(spot_of(entry.source)) if real == entry.text else None


def _move(entry: Entry, owner: GameObject, key: Key) -> Fix | None:
    def apply(mod: Mod) -> Mod:
        source = entry.source
        mod = editing.set_value(mod, owner.id, key, entry.text)
        return mod.edited({source.file: remove_key(mod.documents[source.file], source.section, key.name)})

    where = f"[{owner.name}]" if owner.kind is Kind.SETTINGS else file_word(key.home)
    return None if owner.text(key) else Fix(f"Move it to {where}", apply)


@cache
def _names_at(keys: KeySet, in_art: bool) -> frozenset[str]:
    return frozenset(key.name for key in keys if (key.home is not Home.RULES) == in_art)


@cache
def _by_lower_case(keys: KeySet, in_art: bool) -> dict[str, str]:
    return {name.lower(): name for name in _names_at(keys, in_art)}


@lru_cache(maxsize=1024)
def _nearest_key(keys: KeySet, in_art: bool, name: str) -> str | None:
    return nearest(name, sorted(_names_at(keys, in_art)), likeness=0.75)


@cache
def _kinds_by_key(catalogue: Catalogue) -> dict[str, list[Kind]]:
    kinds: dict[str, list[Kind]] = {}
    for kind in Kind:
        for name in (
            {key.name for key in catalogue.keys_of(kind)} if kind is not Kind.ART and not kind.has_own_ini else ()
        ):
            kinds.setdefault(name, []).append(kind)
    return kinds
