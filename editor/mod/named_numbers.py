"""The names of the numbers that a key chooses among, such as the ways to die of InfDeath."""

from editor.mod.model import Mod
from editor.schema.keys import Key


def named_numbers(mod: Mod, key: Key) -> dict[int, str]:
    """The catalogue's names, and those of the mod's own list whose positions the key counts."""
    return dict(sorted((dict(enumerate(_listed(mod, key.choices.positions_in))) | dict(key.choices.numbers)).items()))


def _listed(mod: Mod, source: str) -> list[str]:
    section, _, key = source.partition(".")
    if key:
        return list(mod.settings(section).names(key))
    if kind := mod.profile.listed_kinds.get(section):
        return [obj.name for obj in mod.objects(kind)]
    return list({name: None for layer in mod.layers for name in layer.section(section)}) if section else []
