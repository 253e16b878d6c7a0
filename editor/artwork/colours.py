"""Which palette and which house colour an object is drawn in."""

from editor.artwork.cameos import file_named
from editor.games.art import art_settings
from editor.mod.model import COLOUR_LIST, GameObject, Mod
from editor.schema.homes import Home
from editor.schema.keys import Key, ValueType
from editor.schema.kinds import TECHNOS, Kind
from editor.schema.values import IGNORED, Reading, read_value

ANIM_PALETTE = "ANIM.PAL"
THEATER_MARK = "~~~"  # In the name of a palette, it stands for the theater's extension.
UNIT_PALETTE = "UNIT~~~.PAL"
TERRAIN_PALETTE = "ISO~~~.PAL"
GOLD = (34, 160, 255)
_SCHEME = Key("", Home.RULES, ValueType.COLOUR)


def palette_name(obj: GameObject, theater: str = "") -> str:
    """The palette's file in the theater of this extension, or else in the usual one."""
    return in_theater(obj, _palette(obj), theater)


def in_theater(obj: GameObject, palette: str, theater: str = "") -> str:
    return palette.replace(THEATER_MARK, theater or art_settings(obj.mod.profile).usual_theater)


def own_palette_key(obj: GameObject) -> str | None:
    """The key with which an object names a palette of its own, if it does."""
    key = "CustomPalette" if obj.kind is Kind.ANIM else "Palette"
    return key if file_named(obj, key) else None


def wears_house_colour(obj: GameObject) -> bool:
    return _palette(obj) == UNIT_PALETTE or (obj.kind in TECHNOS and own_palette_key(obj) is not None)


def colour_schemes(mod: Mod) -> dict[str, tuple[int, int, int]]:
    """Hue, saturation and value by name, from [Colors]."""
    texts = {name: text for layer in mod.layers for name, text in layer.section(COLOUR_LIST).items()}
    colours = {name: read_value(_SCHEME, text, Reading()) for name, text in texts.items()}
    return {name: colour for name, colour in colours.items() if colour is not IGNORED}


def scheme_of(obj: GameObject) -> str | None:
    """The colour of the first house that can own an object; the game gives all else the first of [Colors]."""
    schemes = {name.lower(): name for name in colour_schemes(obj.mod)}
    owned = obj if obj.kind in TECHNOS else _building_of(obj)
    houses = [obj.mod.object(Kind.HOUSE, name) for name in owned["Owner"]] if owned else []
    wanted = [(house["Color"] or "").lower() for house in houses if house]
    return next((schemes[name] for name in (*wanted, *schemes) if name in schemes), None)


def house_colour(obj: GameObject, scheme: str | None = None) -> tuple[int, int, int]:
    schemes = colour_schemes(obj.mod)
    return schemes.get(scheme or "") or schemes.get(scheme_of(obj) or "", GOLD)


def _palette(obj: GameObject) -> str:
    if obj.kind is Kind.PARTICLE:
        return file_named(obj, "Palette") or ANIM_PALETTE
    if key := own_palette_key(obj):
        return file_named(obj, key) + ("" if obj.kind is Kind.ANIM else f"{THEATER_MARK}.PAL")
    if obj.kind is Kind.ANIM:
        on_building = obj["ShouldUseCellDrawer"] and _building_of(obj) is not None
        return UNIT_PALETTE if obj["AltPalette"] or obj["IsVeins"] or on_building else ANIM_PALETTE
    if obj.kind is Kind.PROJECTILE and not ("FirersPalette" in obj.keys and obj["FirersPalette"]):
        anim = obj.mod.type((Kind.ANIM,), obj.image)  # A projectile's own palette is that of its image's animation.
        if anim and own_palette_key(anim):
            return _palette(anim)
        return ANIM_PALETTE if obj["AnimPalette"] else UNIT_PALETTE
    if obj.kind is Kind.TERRAIN or (obj.kind is Kind.BUILDING and obj["TerrainPalette"]):
        return TERRAIN_PALETTE
    if obj.kind is Kind.OVERLAY and not (obj["Wall"] or obj["IsVeins"]):
        return art_settings(obj.mod.profile).tiberium_palette if obj["Tiberium"] else TERRAIN_PALETTE
    return UNIT_PALETTE


def _building_of(anim: GameObject) -> GameObject | None:
    """The building that an animation is a moving part of, and whose colours it therefore takes."""
    # An explosion has hundreds of users, and it is far quicker to rule it out by its mentions.
    if anim.kind is not Kind.ANIM or not any(_names_a_part(it.user.kind, it.key) for it in anim.mod.mentions(anim)):
        return None
    return next((user for user, key in anim.mod.users(anim) if _names_a_part(user.kind, key)), None)


def _names_a_part(kind: Kind, key: Key) -> bool:
    return kind is Kind.BUILDING and (key.home is not Home.RULES or key.name.startswith("TurretAnim"))
