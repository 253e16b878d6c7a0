"""From a section's name, as someone types it, to the object and the key that they mean."""

from editor.mod.model import GameObject, Mod
from editor.schema.homes import MAIN_HOMES, Home
from editor.schema.keys import Key, unknown_key
from editor.schema.kinds import Kind


def readers(mod: Mod, section: str, home: Home) -> list[GameObject]:
    """The objects that read a section of exactly this name. Most sections have one."""
    if home in MAIN_HOMES:
        found = mod.references.readers(section, in_art=home is not Home.RULES)
    else:
        found = [
            one.id for kind in Kind if kind.home is home for one in mod.records(kind).values() if one.section == section
        ]
    return [obj for reader in found if (obj := mod.get(reader))]


def readers_in(mod: Mod, file: str, section: str) -> list[GameObject]:
    """The `readers` of a section of one file."""
    return [obj for obj in readers(mod, section, mod.home_of(file)) if may_read(obj, file)]


def may_read(obj: GameObject, file: str) -> bool:
    """Of the files of its home, a tile set reads only that of its own theater."""
    return obj.kind is not Kind.TILE_SET or any(layer.part(file) for layer in obj.layers(obj.home))


def key_in(mod: Mod, file: str, section: str, key: str) -> tuple[GameObject, Key] | None:
    """The object and the key that a line of a file stands for."""
    if (home := mod.home_of(file)) in MAIN_HOMES:
        return _in_rules_or_art(mod, section, key, art=home is Home.ART)
    return next(((obj, obj.key(key)) for obj in readers_in(mod, file, section)), None)


def find_key(mod: Mod, section: str, key: str = "", *, art: bool = False) -> tuple[GameObject, Key] | None:
    """An ID is looked for in rules, then in art. The other files are tried for a key that neither knows."""
    found = _in_rules_or_art(mod, section, key, art=art)
    if art or (found and (found[1].is_known or found[0].text(found[1]))):
        return found
    others = (obj for kind in Kind if kind.has_own_ini and (obj := mod.type((kind,), section)))
    return next(((obj, obj.key(key)) for obj in others if not found or key in obj.keys), found)


def _in_rules_or_art(mod: Mod, section: str, key: str, *, art: bool) -> tuple[GameObject, Key] | None:
    """Letter case counts only where it tells two objects apart."""
    named = [obj for kind in Kind if not kind.has_own_ini and (obj := mod.type((kind,), section))]
    in_art = [obj for obj in named if obj.kind.in_art] + readers(mod, section, Home.ART)
    in_rules = [obj for obj in named if not obj.kind.in_art] + readers(mod, section, Home.RULES)
    has_rules = any(section in layer.names for layer in mod.layers)
    if not art and in_rules and (has_rules or section not in mod.art.names or not in_art):
        return _best([(obj, obj.key(key)) for obj in in_rules], section)
    pictured = [obj for obj in in_rules if Home.IMAGE in obj.keys.homes]
    # A type with no rules section is not among the readers of its art, but it is still the one that is meant.
    unread = [obj for obj in pictured if obj.image == section and obj.keys.get(key, Home.IMAGE)]
    candidates = in_art + unread if in_art else pictured
    return _best([(obj, _art_key(obj, key)) for obj in candidates], section)


def _art_key(obj: GameObject, name: str) -> Key:
    known = obj.keys.get(name, Home.ART) or obj.keys.get(name, Home.IMAGE)
    return known or unknown_key(name, Home.ART if obj.kind.in_art else Home.IMAGE)


def _best(pairs: list[tuple[GameObject, Key]], section: str) -> tuple[GameObject, Key] | None:
    """A type that the game has comes before a section that it never reads, for the keys that the type knows."""

    def rank(pair: tuple[GameObject, Key]) -> tuple[bool, ...]:
        obj, key = pair
        exact, is_type = section == obj.section_name(key.home), not obj.stray
        return exact and is_type, key.is_known and is_type, exact, obj.has_section

    return max(pairs, key=rank, default=None)
