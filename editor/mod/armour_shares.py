"""What a warhead does to each armour, once Verses, the armours' own keys and their parents have all been read."""

from editor.mod.adjustable import Adjustable
from editor.schema.homes import Home
from editor.schema.keys import Key, ValueType
from editor.schema.kinds import Kind
from editor.schema.numbers import read_double_share
from editor.schema.values import IGNORED, Reading, Value, read_value, written_shares

_VERSUS = "Versus"
# For each family of a warhead's keys, such as `Modifier.wood`, the list that has an entry for every armour.
_ARMOUR_LISTS = {"Modifier": "Verses", **{name: name for name in ("ForceFire", "PassiveAcquire", "Retaliate")}}


def is_for_one_armour(kind: Kind, key: Key) -> bool:
    if kind is not Kind.WARHEAD:
        return False
    family, dot, _ = key.name.partition(".")
    return bool(dot) and (family in _ARMOUR_LISTS or (family == _VERSUS and key.type is ValueType.FLOAT))


def for_one_armour(warhead: Adjustable, key: Key, value: Value) -> Value:
    family, armour = key.name.split(".", 1)
    if family == _VERSUS:
        return versus_shares(warhead).get(armour.lower(), 1.0)
    return _against(warhead, family, armour)


def verses(warhead: Adjustable, key: Key, value: Value) -> Value:
    """Armours that a short list leaves out keep the share of the layer before."""
    armours = key.choices.words
    if f"{_VERSUS}.none" in warhead.keys:
        return tuple(map(versus_shares(warhead).get, armours))
    shares: list[float] = []
    for _, section in warhead.sections(Home.RULES):
        entries = written_shares(section.get(key.name, ""), key)[: len(armours)]
        shares = [] if key.resets and key.name not in section else entries + shares[len(entries) :]
    if "Modifier.none" in warhead.keys:
        return (*shares, *(_against(warhead, "Modifier", armour) for armour in armours[len(shares) :]))
    return (*shares, *value[len(shares) :])


def versus_shares(warhead: Adjustable) -> dict[str, float]:
    """Every armour's share by its lower-case name, for an engine that has `Versus.<armour>`.

    In each layer, Verses is read first. Then each armour that is new to the warhead copies its parent's share, once.
    Last come the armours' own keys, which therefore never reach a child in the same layer.
    """
    key = warhead.keys.require("Verses", Home.RULES)
    declarations = warhead.mod.profile.catalogue.enums["Armor"].section
    shares = dict.fromkeys(key.choices.words, 1.0)
    spellings = {armour: armour for armour in shares}
    parents: dict[str, str] = {}  # A parent's name, or else a share.
    sections = dict(warhead.sections(Home.RULES))
    for layer in warhead.mod.layers:
        for armour, parent in layer.section(declarations).items():
            spellings.setdefault(armour.lower(), armour)
            parents[armour.lower()] = parent.lower()
        if section := sections.get(layer):
            shares.update(zip(key.choices.words, written_shares(section.get(key.name, ""), key), strict=False))
            _copy_parents(shares, parents)
            for armour, spelling in spellings.items():
                if text := section.get(f"{_VERSUS}.{spelling}"):
                    shares[armour] = read_double_share(text)
    _copy_parents(shares, parents)
    return shares


def _copy_parents(shares: dict[str, float], parents: dict[str, str]) -> None:
    for armour, parent in parents.items():
        if armour not in shares:
            shares[armour] = shares[parent] if parent in shares else read_double_share(parent)


def _against(warhead: Adjustable, family: str, name: str) -> Value:
    """What the warhead writes for an armour or for its nearest BaseArmor, or else the last of these armours' own."""
    tried = set()
    while (value := _written_against(warhead, family, name)) is IGNORED:
        tried.add(name)
        armour = warhead.mod.object(Kind.ARMOUR, name)
        if armour is None:
            return 1.0 if family == "Modifier" else True
        name = armour["BaseArmor"]
        if name is None or name in tried:
            return armour[family]
    return value


def _written_against(warhead: Adjustable, family: str, armour: str) -> Value:
    """The latest layer wins, and within a layer the armour's own key wins over its entry in the list."""
    if f"{family}.{armour}" not in warhead.keys:
        return IGNORED  # A comparison asks with the keys of another mod, which may have other armours.
    own, listed = (warhead.keys.require(name, Home.RULES) for name in (f"{family}.{armour}", _ARMOUR_LISTS[family]))
    place = warhead.keys.require("Verses", Home.RULES).choices.words.index(armour)
    for _, section in reversed(warhead.sections(Home.RULES)):
        if own.name in section and (value := read_value(own, section[own.name], Reading())) is not IGNORED:
            return value
        if text := section.get(listed.name):
            is_shares = listed.type is ValueType.VERSES
            entries = written_shares(text, listed) if is_shares else read_value(listed, text, Reading())
            if entries is not IGNORED and place < len(entries):
                return entries[place]
    return IGNORED
