"""Which palette and which house colour an object is drawn in."""

from editor.mod.model import COLOUR_LIST, GameObject, Mod
from editor.schema.keys import Home, Key, ValueType
from editor.schema.kinds import TECHNOS, Kind
from editor.schema.values import IGNORED, Reading, read_value

ANIM_PALETTE = "ANIM.PAL"
CAMEO_PALETTE = "CAMEO.PAL"
UNIT_PALETTES = {False: "UNITTEM.PAL", True: "UNITSNO.PAL"}  # By whether the picture is one for snow.
TERRAIN_PALETTES = {False: "ISOTEM.PAL", True: "ISOSNO.PAL"}
GOLD = (34, 160, 255)
_SCHEME = Key("", Home.RULES, ValueType.COLOUR)


def palette_name(obj: GameObject, snow: bool = False) -> str:
    if obj.kind is Kind.ANIM:
        in_unit_colours = obj["AltPalette"] or obj["IsVeins"] or _building_of(obj) is not None
        return UNIT_PALETTES[snow] if in_unit_colours else ANIM_PALETTE
    if obj.kind is Kind.PROJECTILE and obj["AnimPalette"]:
        return ANIM_PALETTE
    if obj.kind is Kind.TERRAIN or (obj.kind is Kind.BUILDING and obj["TerrainPalette"]):
        return TERRAIN_PALETTES[snow]
    if obj.kind is Kind.OVERLAY and not (obj["Wall"] or obj["Tiberium"] or obj["IsVeins"]):
        return TERRAIN_PALETTES[snow]
    return UNIT_PALETTES[snow]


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


def _building_of(anim: GameObject) -> GameObject | None:
    """The building that an animation is a moving part of, and whose colours it therefore takes."""
    users = anim.mod.users(anim) if anim.kind is Kind.ANIM else []
    parts = (user for user, key in users if key.home is not Home.RULES or key.name.startswith("TurretAnim"))
    return next((user for user in parts if user.kind is Kind.BUILDING), None)
