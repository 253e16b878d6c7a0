"""Which previews an object offers, and which sections drive each."""

from typing import NamedTuple

from editor.artwork.files import has_artwork
from editor.mod.model import GameObject
from editor.mod.type_index import ObjectId
from editor.parameters.debris import is_thrown, thrown_by
from editor.schema.keys import Home
from editor.schema.kinds import TECHNOS, Kind

ARTWORK = "artwork"

# By the kind of a section: the references that lead on to more sections that drive the same preview.
_LEADS = {
    Kind.WEAPON: ("Projectile", "Warhead"),
    Kind.PROJECTILE: ("AirburstWeapon",),
    Kind.PARTICLE_SYSTEM: ("HoldsWhat",),
    Kind.VOXEL_ANIM: ("BounceAnim", "ExpireAnim", "Warhead"),
}


class Subject(NamedTuple):
    """`kind` is "debris", "projectile", "railgun" or "artwork"."""

    kind: str
    id: ObjectId


def has_preview(obj: GameObject) -> bool:
    """Does the object itself fly or fire? Cheap enough to ask of every object."""
    return flight_kind(obj) is not None


def flight_kind(obj: GameObject) -> str | None:
    if obj.kind is Kind.WEAPON:
        return "railgun" if obj["IsRailgun"] else "projectile"
    if obj.kind is Kind.PROJECTILE:
        return "projectile"
    return "debris" if is_thrown(obj) else None


def subjects_of(obj: GameObject) -> list[Subject]:
    """All that can be previewed while this object is selected, the most telling first."""
    flying = [Subject(kind, found.id) for found in _flights_of(obj) if (kind := flight_kind(found))]
    artwork = [Subject(ARTWORK, obj.id)] if has_artwork(obj) else []
    return list(dict.fromkeys(flying + artwork + [Subject("debris", piece.id) for piece in thrown_by(obj)]))


def _flights_of(obj: GameObject) -> list[GameObject]:
    match obj.kind:
        case Kind.PROJECTILE:
            # Bomblets are weapons too, but a weapon that a unit carries shows more.
            return sorted(_users(obj, Kind.WEAPON), key=_is_unarmed) or [obj]
        case Kind.WARHEAD:
            return _users(obj, Kind.WEAPON, Kind.VOXEL_ANIM, Kind.ANIM)
        case Kind.PARTICLE_SYSTEM:
            return [weapon for weapon in _users(obj, Kind.WEAPON) if weapon["IsRailgun"]]
        case Kind.PARTICLE:
            return [weapon for system in _users(obj, Kind.PARTICLE_SYSTEM) for weapon in _flights_of(system)]
        case kind if kind in TECHNOS:
            slots = [key for key in obj.reference_keys(Home.RULES) if key.targets == (Kind.WEAPON,)]
            return [weapon for key in slots for weapon in obj.follow_all(key)]
    return [obj]


def _users(obj: GameObject, *kinds: Kind) -> list[GameObject]:
    users = [user for user, _ in obj.mod.users(obj) if user.kind in kinds]
    return sorted(users, key=lambda user: kinds.index(user.kind))


def _is_unarmed(weapon: GameObject) -> bool:
    return not any(mention.user.kind in TECHNOS for mention in weapon.mod.mentions(weapon))


def drivers_of(obj: GameObject) -> list[ObjectId]:
    """The sections whose values the preview of this weapon, projectile or debris shows, starting with its own."""
    kind = flight_kind(obj)
    if kind == "debris":
        found = [obj, *_followed(obj, _LEADS[Kind.VOXEL_ANIM])]
        settings = ["General"] if obj["IsMeteor"] else []
    else:
        found = [obj, *_followed(obj, _LEADS[obj.kind])]
        if kind == "railgun":
            found += _followed(obj, ("AttachedParticleSystem",))
        for part in found[1:]:
            found += _followed(part, _LEADS.get(part.kind, ()))
        found += [shot for part in found[1:] if part.kind is Kind.WEAPON for shot in part.follow_all("Projectile")]
        homing = any(part.kind is Kind.PROJECTILE and part["ROT"] > 0 for part in found)
        settings = ["CombatDamage", "General" if homing else "AudioVisual"]
    return list(dict.fromkeys(part.id for part in found + [obj.mod.settings(name) for name in settings]))


def _followed(obj: GameObject, keys: tuple[str, ...]) -> list[GameObject]:
    return [found for key in keys for found in obj.follow_all(key)]
