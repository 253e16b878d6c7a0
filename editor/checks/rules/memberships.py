"""Lists that contradict each other or the sections that they name, or that hold too much."""

from collections.abc import Iterator

from editor.checks.context import Context
from editor.checks.finding import Check, Entry, Finding, shortened, spot_in
from editor.checks.fixes import set_to
from editor.checks.problem import Severity
from editor.games.quirks import Quirk
from editor.ini.sections import lines_read
from editor.mod.layers import Layer
from editor.mod.model import GameObject
from editor.mod.sides import listed_sides
from editor.schema.homes import Home
from editor.schema.keys import unknown_key
from editor.schema.kinds import TECHNOS, Kind

TWO_KINDS = Check("listed-as-two-kinds", Severity.WARNING, "One ID is in the lists of two kinds of object.")
OTHER_SIDE = Check("side-contradicts-list", Severity.WARNING, "A house's `Side` is not the one that lists it.")
OVERLAYS = Check(
    "too-many-overlays",
    Severity.WARNING,
    "There are more than 255 overlay types.",
    needs=Quirk.OVERLAY_NUMBER_IS_A_BYTE,
)
REPLACED = Check("entry-replaced-by-include", Severity.WARNING, "An included file reuses a key of a list.")

_ON_THE_MAP = (*TECHNOS, Kind.TERRAIN)
_MOST_OVERLAYS = 255


def check_list(context: Context, listing: GameObject) -> Iterator[Finding]:
    profile, records = context.mod.profile, context.mod.type_index.records
    kind = profile.listed_kinds.get(listing.name)
    if kind in _ON_THE_MAP:
        yield from _check_kinds(listing, kind)
    if kind is Kind.OVERLAY and (count := len(records[kind])) > _MOST_OVERLAYS:
        yield OVERLAYS.on(
            listing, None, f"Maps can use only the first {_MOST_OVERLAYS} of these {count} overlay types."
        )
    if kind not in (None, Kind.SIDE, Kind.TIBERIUM) or listing.name in profile.includes:
        for layer, _ in listing.sections(Home.RULES) if profile.has(Quirk.INCLUDES_SHARE_LIST_KEYS) else ():
            yield from _check_includes(listing.name, layer)


def _check_kinds(listing: GameObject, kind: Kind) -> Iterator[Finding]:
    """Of two entries, that of the later layer is reported."""
    records = listing.mod.type_index.records
    shared = {
        name: other for other in _ON_THE_MAP if other is not kind for name in records[kind].keys() & records[other]
    }

    def turn(of: Kind, name: str) -> tuple[int, int]:
        return records[of][name].made[0], _ON_THE_MAP.index(of)

    for layer, section in listing.sections(Home.RULES) if shared else ():
        for number, name in section.items():
            other = shared.get(folded := name.lower())
            if other and records[other][folded].listed and turn(other, folded) < turn(kind, folded):
                message = f"{name} is among the {other.plural.lower()} too, so one section serves two objects."
                yield TWO_KINDS.at(Entry(listing, unknown_key(number, Home.RULES), name, layer), message)


def _check_includes(name: str, layer: Layer) -> Iterator[Finding]:
    parts, earlier = layer.parts_with(name), dict[str, str]()
    listed = set(layer.section(name).values())
    for part in parts if len(parts) > 1 else ():
        for key, line in lines_read(part.document, name, part.syntax).items():
            if key in earlier and key in layer.section(name) and earlier[key] not in listed:
                message = (
                    f"An earlier file has {shortened(key)}={shortened(earlier[key])} in [{name}], which this replaces."
                )
                yield REPLACED.in_text(spot_in(part, line), message + " Use another key.", key=key)
            earlier[key] = line.value


def check_side(context: Context, house: GameObject, key: str) -> Iterator[Finding]:
    sides = context.fact(listed_sides).get(house.name.lower(), [])
    written = context.mod.type((Kind.SIDE,), house.text(key) or "")
    if sides and written and written.name.lower() not in map(str.lower, sides):
        message = f"[Sides] puts {house.name} in {sides[0]}, but {key}={written.name} says otherwise."
        yield OTHER_SIDE.on(house, key, message, set_to(house, key, sides[0]))
