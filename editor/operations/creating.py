"""New objects: in their list, with the keys and the children without which the game would crash."""

from collections.abc import Mapping
from typing import NamedTuple

from editor.errors import Refusal
from editor.games.detection import engine_profiles
from editor.games.quirks import Quirk
from editor.ini.section_editing import insert_section
from editor.mod.layers import Part
from editor.mod.model import Mod
from editor.mod.type_index import ObjectId
from editor.operations import ids
from editor.operations.consequences import side_effects
from editor.operations.draft import Draft, list_of, main_part
from editor.operations.outcome import Outcome, as_found
from editor.schema.kinds import TECHNOS, Kind
from editor.wording import listing


class Template(NamedTuple):
    """Keys are written as `Key=value` words. A child is made for each key of `children`, with that ending to its ID."""

    kind: Kind
    label: str
    keys: str = ""
    children: Mapping[str, tuple[str, "Template"]] = {}
    art: str = ""


_PROJECTILE = Template(Kind.PROJECTILE, "Projectile", "Arcing=yes AG=yes AA=no ROT=0")
_INSTANT = Template(Kind.PROJECTILE, "Projectile", "Inviso=yes Image=none AG=yes AA=no")
_WARHEAD = Template(Kind.WARHEAD, "Warhead", "Verses=100%,100%,100%,100%,100% Spread=1")
_PARTICLE = Template(
    Kind.PARTICLE,
    "Particle",
    "BehavesLike=Railgun MaxEC=70 ColorList=(25,20,255),(150,150,150) ColorSpeed=0.03 Velocity=0.3",
)
_SYSTEM = Template(
    Kind.PARTICLE_SYSTEM,
    "Particle system",
    "BehavesLike=Railgun SpiralRadius=15 SpiralDeltaPerCoord=0.03 ParticlesPerCoord=0.15",
    {"HoldsWhat": ("Part", _PARTICLE)},
)
_SEQUENCE = Template(
    Kind.SEQUENCE,
    "Infantry sequence",
    "Ready=0,1,1 Guard=0,1,1 Prone=0,1,1 Walk=8,6,6 FireUp=0,1,1 Down=0,1,1 Crawl=8,6,6 Up=0,1,1 FireProne=0,1,1 "
    "Idle1=0,1,0 Idle2=0,1,0 Die1=0,1,0 Die2=0,1,0 Die3=0,1,0 Die4=0,1,0 Die5=0,1,0",
)
_UNIT = "TechLevel=1 Cost=500 Strength=200 Sight=5"
_THROWN = "Elasticity=0.6 MinZVel=20 MaxXYVel=12"

TEMPLATES = (
    Template(
        Kind.VEHICLE,
        "Vehicle",
        f"{_UNIT} Armor=light Speed=6 ROT=5 Locomotor=Drive MovementZone=Normal",
        art="Voxel=yes",
    ),
    Template(
        Kind.INFANTRY,
        "Infantry",
        f"{_UNIT} Armor=none Speed=5 Locomotor=Walk MovementZone=Infantry",
        {"Sequence": ("Sequence", _SEQUENCE)},
    ),
    Template(
        Kind.AIRCRAFT,
        "Aircraft",
        f"{_UNIT} Armor=light Speed=14 ROT=5 Landable=yes Locomotor=Fly MovementZone=Fly",
        art="Voxel=yes",
    ),
    Template(Kind.BUILDING, "Building", f"{_UNIT} Armor=wood", art="Foundation=2x2"),
    Template(
        Kind.WEAPON,
        "Weapon",
        "Damage=50 ROF=60 Range=6 Speed=40",
        {"Projectile": ("Shot", _PROJECTILE), "Warhead": ("WH", _WARHEAD)},
    ),
    Template(
        Kind.WEAPON,
        "Railgun",
        "IsRailgun=yes Damage=0 AmbientDamage=150 ROF=60 Range=6 Speed=100",
        {"Projectile": ("Shot", _INSTANT), "Warhead": ("WH", _WARHEAD), "AttachedParticleSystem": ("Sys", _SYSTEM)},
    ),
    _PROJECTILE,
    _WARHEAD,
    Template(
        Kind.VOXEL_ANIM,
        "Voxel debris",
        f"{_THROWN} MaxZVel=28 MinAngularVelocity=10 MaxAngularVelocity=20 Duration=120",
    ),
    Template(Kind.ANIM, "Animation", "Rate=450"),
    Template(Kind.ANIM, "Thrown animation", f"Bouncer=yes {_THROWN} LoopCount=-1 Rate=450"),
    _SYSTEM,
    _PARTICLE,
    Template(Kind.SUPERWEAPON, "Superweapon", "Type=IonCannon Action=IonCannon RechargeTime=8"),
    Template(Kind.HOUSE, "House", "Multiplay=no"),
    Template(Kind.SIDE, "Side"),
    Template(Kind.TIBERIUM, "Tiberium", "Image=1 Value=25 Growth=2200 Spread=2200"),
    Template(Kind.TERRAIN, "Terrain object", "Strength=200", art="Theater=yes Foundation=1x1"),
    Template(Kind.OVERLAY, "Overlay", "Land=Clear"),
    Template(Kind.SMUDGE, "Smudge", "Burn=yes", art="Theater=yes"),
    Template(Kind.THEATER, "Theater"),
    _SEQUENCE,
    Template(Kind.OTHER, "Other rules section"),
    Template(Kind.ART, "Other art section"),
)
_NAMED_ON_SCREEN = (*TECHNOS, Kind.SUPERWEAPON, Kind.HOUSE, Kind.SIDE, Kind.TIBERIUM, Kind.TERRAIN, Kind.OVERLAY)
_DRAWN = (*TECHNOS, Kind.VOXEL_ANIM, Kind.ANIM, Kind.PROJECTILE, Kind.TERRAIN, Kind.OVERLAY, Kind.SMUDGE)
_ORIGINAL_TIBERIUMS = 4


def new_object(mod: Mod, what: Kind | Template, name: str, file: str | None = None) -> Outcome:
    """Make an object from a template, or from the first of its kind. `file` picks the layer that gets it."""
    if isinstance(what, Kind):
        ids.require_free_kind(what, "added")
        what = next(template for template in TEMPLATES if template.kind is what)
    kind = what.kind
    if kind is Kind.THEATER and not list_of(mod, kind):
        own_keys = (profile for profile in engine_profiles() if not profile.has(Quirk.BORROWED_KEYS))
        engines = listing(profile.label for profile in own_keys if profile.lists_read(kind))
        raise Refusal(f"Only {engines} reads [Theaters]. Choose it as the engine first.")
    # Something may name it already, and be waiting for its section.
    awaited = (known := mod.type((kind,), name)) and known.name == name and not known.has_section
    if awaited and any(name in layer.names for layer in ((mod.art,) if kind.in_art else mod.layers)):
        raise Refusal(f"There is already a section [{name}].")
    ids.require_free(mod, kind, name, ObjectId(kind, name) if awaited else None)
    writer = _TemplateWriter(mod, file)
    writer.add(what, name)
    draft = writer.draft
    result = draft.finished()
    if not list_of(mod, kind) and not awaited and kind not in (Kind.OTHER, Kind.ART):
        draft.summary.append(f"{name} joins no list: the game will read it once something uses it.")
    if writer.undrawn:
        draft.summary.append(f"Set Image on {listing(writer.undrawn)}, or add art files of that name, to see it.")
    if kind is Kind.TIBERIUM and len(result.objects(kind)) > _ORIGINAL_TIBERIUMS:
        draft.warnings.append(
            "The original game is made for four kinds of Tiberium. Check that your engine takes more."
        )
    effects, last = side_effects(mod, result, {}, writer.made), mod.layers[-1].main.name
    if effects and file is None and mod.layers[1:] and new_object(mod, what, name, last).warnings == (*draft.warnings,):
        effects[-1] += f' To avoid this, cancel and choose {last} under "Write to".'
    warnings = (*draft.warnings, *effects)
    label = f"New {kind.label} {name}"
    return Outcome(result, as_found(result, ObjectId(kind, name)), label, tuple(draft.summary), warnings)


class _TemplateWriter:
    def __init__(self, mod: Mod, file: str | None) -> None:
        self._mod = mod
        self._layer = next((layer for layer in mod.layers if layer.part(file)), mod.layers[0])
        self._rules = self._layer.part(file) or main_part(self._layer)
        self._art = mod.art.part(file) or main_part(mod.art)
        self.draft = Draft(mod)
        self.made: set[ObjectId] = set()
        self.undrawn: list[str] = []

    def add(self, template: Template, name: str) -> None:
        mod, kind = self._mod, template.kind
        self.made.add(ObjectId(kind, name))
        keys, art = [*self._identity(kind, name), *template.keys.split()], template.art.split()
        children = {}
        # A new art file would hide the game's, and with Image this object can do without a section of its own.
        lacks_art = self._art.file.is_missing and not kind.in_art
        for key, (ending, child) in template.children.items():
            stem = name[: ids.id_limit(child.kind) - len(ending)]
            child_name = ids.suggest_id(mod, child.kind, stem + ending, [made.name for made in self.made])
            if not (child.kind.in_art and (lacks_art or mod.art.section(name))):
                children[child_name] = child
                (art if child.kind.in_art else keys).append(f"{key}={child_name}")
        sentence = (
            f"Adds the {kind.label} {name} to {self._write(self._art if kind.in_art else self._rules, name, keys)}"
        )
        known = mod.type((kind,), name)
        if list_of(mod, kind) and not (known and known.record.listed):
            self.draft.register(ObjectId(kind, name), self._layer)
            sentence += f", and to the end of [{list_of(mod, kind)}]"
        self.draft.summary.append(sentence + ".")
        if lacks_art and (art or any(child.kind.in_art for _, child in template.children.values())):
            self.draft.warnings.append(
                f"The mod has no {self._art.file.name}, so {name} gets no art section. "
                "Set its Image to one of the game's, or the game may crash on it."
            )
        elif art and not mod.art.section(name):
            self.draft.summary.append(f"Adds its art section to {self._write(self._art, name, art)}.")
        if kind in _DRAWN and template is not _INSTANT and not mod.art.section(name):
            self.undrawn.append(name)
        for child_name, child in children.items():
            self.add(child, child_name)

    def _identity(self, kind: Kind, name: str) -> list[str]:
        mod = self._mod
        keys = [f"Name={name}"] if kind in (*_NAMED_ON_SCREEN, Kind.THEATER) else []
        houses = mod.objects(Kind.HOUSE)
        if kind in TECHNOS and (owners := [house.name for house in houses if house["Multiplay"]][:2]):
            keys.append(f"Owner={','.join(owners)}")
        if kind in (Kind.HOUSE, Kind.TIBERIUM):
            keys += [f"Color={colour}" for colour in mod.colours[:1]]
        if kind is Kind.HOUSE:
            keys += [f"Side={side.name}" for side in mod.objects(Kind.SIDE)[:1]]
        return keys

    def _write(self, part: Part, name: str, keys: list[str]) -> str:
        file = part.file.name
        document = self.draft.documents[file]
        self.draft.documents[file] = insert_section(document, [document.encode(row) for row in (f"[{name}]", *keys)])
        return file
