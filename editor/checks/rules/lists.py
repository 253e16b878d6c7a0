"""The lists of types, and the sections that the game never gets to read."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from editor.checks.context import Context
from editor.checks.finding import Check, Entry, Finding, header_in, shortened, spot_in
from editor.checks.fixes import register, rewrite
from editor.checks.problem import Fix, Severity
from editor.checks.suggestions import Suggester, did_you_mean
from editor.games.profile import Profile
from editor.ini.section_editing import rename_section
from editor.ini.sections import empty_lines
from editor.mod.layers import Layer
from editor.mod.model import GameObject, Mod
from editor.schema.homes import Home
from editor.schema.keys import unknown_key
from editor.schema.kinds import TECHNOS, Kind
from editor.schema.values import ID_LIMIT, NO_TYPE

NO_SECTION = Check("listed-without-section", Severity.WARNING, "A listed type has no section: all defaults.")
LIST_CASE = Check("listed-in-other-case", Severity.WARNING, "A list and a section spell an ID in different case.")
LISTED_TWICE = Check("listed-twice", Severity.NOTE, "An ID that is listed again takes no place in the list.")
EMPTY_ENTRY = Check("empty-list-entry", Severity.NOTE, "A line with no value takes no place in the list.")
LONG_ID = Check("id-too-long", Severity.WARNING, "An ID is cut at 24 bytes.")
ORDER = Check("list-out-of-order", Severity.NOTE, "A list's numbers are out of order, and only line order counts.")
UNREAD_LIST = Check("unread-list", Severity.NOTE, "The engine does not read `[Weapons]` or `[Theaters]`.")
UNKNOWN_HOUSE = Check("unknown-house", Severity.WARNING, "`[Sides]` names a house that is not listed.")
UNLISTED_WEAPON = Check("unlisted-weapon", Severity.NOTE, "`[Weapons]` lacks a weapon, whose number can then shift.")
UNLISTED = Check("unlisted-type", Severity.WARNING, "A unit, building or superweapon is in no list: never read.")
UNUSED = Check("unused-section", Severity.NOTE, "Nothing lists or names a section.")
MISSPELT = Check("misspelt-section", Severity.WARNING, "A header is close to a fixed one, such as `[General]`.")
WRONG_FILE = Check("section-in-wrong-file", Severity.WARNING, "An animation's section stands in rules.")
TOO_LATE = Check("named-too-late", Severity.WARNING, "A type is first named after the game has read its kind.")

_WORK_WITHOUT_A_SECTION = (Kind.ANIM, Kind.OVERLAY, Kind.SMUDGE, Kind.TERRAIN, Kind.THEATER)


def check_list(context: Context, listing: GameObject) -> Iterator[Finding]:
    kind, mod = context.mod.profile.listed_kinds.get(listing.name), context.mod
    if kind is None:
        return
    if listing.name in mod.profile.unread_lists:
        yield UNREAD_LIST.on(listing, None, f"The game does not read [{listing.name}].")
        return
    records, headers = mod.type_index.records[kind], [one.names for one in ((mod.art,) if kind.in_art else mod.layers)]
    with_section, is_sides = set[str]().union(*headers), kind is Kind.SIDE
    for layer, section in listing.sections(Home.RULES):
        seen: set[str] = set()
        last = list(section)[-1]
        for number, name in section.items():
            folded = name.lower()
            record = records.get(folded)
            spelt = record.id.name if record else name
            if is_sides or folded in seen or len(name) > ID_LIMIT or spelt not in with_section:
                entry = Entry(listing, unknown_key(number, Home.RULES), name.strip(), layer)
                yield from _check_entry(context, entry, kind, again=folded in seen, last=number == last)
            seen.add(folded)
        yield from _check_order(listing, layer)
        yield from _check_empty_entries(listing, layer)


def check_section(context: Context, obj: GameObject) -> Iterator[Finding]:
    """Report each section of this object's name that the game does not read."""
    mod = context.mod
    if obj.stray:
        yield from _check_stray(context, obj) if context.has_rules else ()
        return
    if (
        obj.kind is Kind.WEAPON
        and not obj.record.listed
        and mod.profile.list_name(obj.kind) == "Weapons"
        and mod.object(Kind.LIST, "Weapons")
        and obj.has_section
    ):
        message = f"{obj.name} is not in [Weapons], so its number in map triggers shifts when other weapons are added."
        if fix := register(obj, obj.sections(Home.RULES)[0][0]):
            yield UNLISTED_WEAPON.on(obj, None, message, fix)
    for layer in () if obj.kind.in_art else mod.layers[: obj.record.first_layer]:
        if layer.section(obj.name) and len(mod.references.readers(obj.name, in_art=False)) == 1:
            message = f"{obj.name} is first named too late: it does not exist yet when {layer.main.name} is read."
            if mod.profile.list_name(obj.kind) in mod.profile.unread_lists:
                message += " Give it to some unit as a weapon, as the stock WEEDGUY does."
            found = TOO_LATE.on(obj, None, message, register(obj, layer))
            yield found._replace(spot=header_in(layer, obj.name) or found.spot)


def _check_entry(context: Context, entry: Entry, kind: Kind, *, again: bool, last: bool) -> Iterator[Finding]:
    mod, name = context.mod, entry.text
    if kind is Kind.SIDE:
        houses = context.types(Kind.HOUSE)
        for house in name.split(",") if houses else ():
            if house and not mod.type((Kind.HOUSE,), house):
                message = (
                    f'"{house[:30]}" is not in [{mod.profile.list_name(Kind.HOUSE)}], so the side does not get it.'
                )
                yield UNKNOWN_HOUSE.at(entry, message + did_you_mean(houses.nearest(house)))
    elif name.lower() in NO_TYPE:
        return
    elif again:
        yield LISTED_TWICE.at(entry, f"{shortened(name)} is listed above too, so this line takes no number.")
    elif len(name) > ID_LIMIT:
        yield LONG_ID.at(entry, f"The game keeps 24 bytes of an ID, so it looks for [{name[:ID_LIMIT]}].")
    elif other := context.other_spelling(name, in_art=kind.in_art, unread=True):
        message = f"Letter case counts in section names, so the game looks for [{name}], not [{other}]."
        yield LIST_CASE.at(entry, message, rewrite(entry, other))
    elif context.has_file_of(kind):
        meant = context.strays(kind).nearest(name, likeness=0.85)
        harmless = meant is None and (kind in _WORK_WITHOUT_A_SECTION or _is_placeholder(entry, kind, last=last))
        message = f"{name} has no {'art' if kind.in_art else 'rules'} section, so it has only default values."
        fix = rewrite(entry, meant) if meant else None
        yield NO_SECTION.at(entry, message + did_you_mean(meant), fix, Severity.NOTE if harmless else None)


def _is_placeholder(entry: Entry, kind: Kind, *, last: bool) -> bool:
    """Whether an entry seems to be there only to keep the numbers of the entries after it."""
    mod = entry.obj.mod
    obj = mod.type((kind,), entry.text)
    is_new_unit = kind in TECHNOS and last
    return not obj or not (mod.mentions(obj) or is_new_unit)


def _check_empty_entries(listing: GameObject, layer: Layer) -> Iterator[Finding]:
    for part in layer.parts:
        for line in empty_lines(part.document, listing.name, part.syntax):
            message = f"{line.key}= has no value, so it takes no number and the later types move up by one."
            yield EMPTY_ENTRY.in_text(spot_in(part, line), message, key=line.key)


def _check_order(listing: GameObject, layer: Layer) -> Iterator[Finding]:
    section = layer.section(listing.name)
    numbers = [number for number in section if number.isascii() and number.isdigit() and len(number) < 10]
    for above, number in pairwise(numbers):
        if int(number) < int(above):
            message = f"{number} follows {above}. The game numbers types by line order, and maps rely on those numbers."
            yield ORDER.at(Entry(listing, unknown_key(number, Home.RULES), section[number], layer), message)
            return


def _check_stray(context: Context, obj: GameObject) -> Iterator[Finding]:
    mod, name = context.mod, obj.name
    if not obj.has_section or name in context.parents or name in mod.profile.list_sections:
        return
    meant = None if obj.kind.in_art else _fixed_sections(mod.profile).nearest(name, likeness=0.85)
    if meant and abs(len(meant) - len(name)) <= 1:
        fix = None if any(meant in layer.names for layer, _ in obj.sections(Home.RULES)) else _rename(obj, meant)
        yield MISSPELT.on(obj, None, f"The game never reads [{name}]. Did you mean [{meant}]?", fix)
    elif not obj.kind.in_art and context.has_art and name not in mod.art.names and mod.type((Kind.ANIM,), name):
        yield WRONG_FILE.on(obj, None, f"The game reads the animation {name} from art only, never from rules or a map.")
    elif obj.kind in (*TECHNOS, Kind.SUPERWEAPON) and not mod.type((*TECHNOS, Kind.SUPERWEAPON), name):
        message = f"{name} is not in [{mod.profile.list_name(obj.kind)}] or any other list, so the game never reads it."
        yield UNLISTED.on(obj, None, message, register(obj, obj.sections(Home.RULES)[0][0]))
    elif obj.kind is not Kind.OTHER:
        yield UNUSED.on(obj, None, f"Nothing lists or names [{name}], so the game never reads it.")


def _rename(obj: GameObject, name: str) -> Fix:
    def apply(mod: Mod) -> Mod:
        parts = [part for layer, _ in obj.sections(Home.RULES) for part in layer.parts]
        return mod.edited({part.file.name: rename_section(part.document, obj.name, name) for part in parts})

    return Fix(f"Change to [{name}]", apply)


@cache
def _fixed_sections(profile: Profile) -> Suggester:
    names = {*profile.list_sections, *profile.catalogue.settings_sections, *profile.fixed_sections[Kind.DIFFICULTY]}
    return Suggester(sorted(names))
