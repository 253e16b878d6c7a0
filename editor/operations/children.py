"""The objects that belong to another, which a clone may copy along with it."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from editor.mod import graphs
from editor.mod.editing import existing
from editor.mod.model import GameObject, Mod
from editor.mod.records import ObjectId
from editor.operations.draft import list_of
from editor.operations.ids import suggest_id
from editor.schema.homes import Home
from editor.schema.keys import SOUND_TYPES, Key
from editor.schema.kinds import Kind

CHILD_KINDS = (
    *(Kind.ART, Kind.WEAPON, Kind.PROJECTILE, Kind.WARHEAD, Kind.PARTICLE_SYSTEM, Kind.PARTICLE),
    *(Kind.VOXEL_ANIM, Kind.ANIM, Kind.SEQUENCE, Kind.SHIELD, Kind.ATTACH_EFFECT, Kind.RADIATION, Kind.LASER_TRAIL),
)


class Child(NamedTuple):
    """An art section is the child `ObjectId(Kind.ART, image)`."""

    id: ObjectId
    parent: ObjectId
    key: Key  # The parent's key that names it.


def children_of(obj: GameObject, into: Mod | None = None) -> list[Child]:
    """Parents come first. A child of two parents is there twice."""
    found: dict[tuple[ObjectId, ObjectId], Child] = {}

    def children(parent: ObjectId) -> Iterator[ObjectId]:
        for child in _direct(existing(obj.mod, parent), into or obj.mod):
            if child.id not in (obj.id, child.parent):
                found.setdefault((child.id, child.parent), child)
                yield from () if child.id.kind is Kind.ART else (child.id,)

    list(graphs.reachable([obj.id], children))
    return list(found.values())


def sounds_of(obj: GameObject) -> Iterator[Child]:
    """The listed sounds that an object or its art section names."""
    for home in obj.keys.homes if obj.mod.sounds else ():
        for key in (key for key in obj.written_keys(home) if key.type in SOUND_TYPES):
            parent = ObjectId(Kind.ART, obj.image) if key.home is Home.IMAGE and not obj.kind.in_art else obj.id
            yield from (Child(ObjectId(Kind.SOUND, name), parent, key) for name in obj.names(key))


def reachable(root: ObjectId, children: Sequence[Child], chosen: Collection[ObjectId]) -> list[ObjectId]:
    """The chosen children that a copy would name. A copy of the others would be used by nothing."""
    links = [child for child in children if child.id in chosen]
    return list(graphs.reachable([root], lambda parent: [child.id for child in links if child.parent == parent]))[1:]


def suggest_children(obj: GameObject, name: str, kinds: Collection[Kind] = CHILD_KINDS) -> dict[ObjectId, str]:
    """Free IDs for the children of some kinds, when `obj` is cloned as `name`."""
    children = children_of(obj)
    names: dict[ObjectId, str] = {}
    for child in reachable(obj.id, children, {child.id for child in children if child.id.kind in kinds}):
        limit = limit_of(child, children)
        is_own_art = child == ObjectId(Kind.ART, obj.image)
        names[child] = name if is_own_art else suggest_id(obj.mod, *child, [name, *names.values()], limit)
    return names


def limit_of(child: ObjectId, children: Sequence[Child]) -> int | None:
    """The longest ID that all the keys which name a child can hold."""
    return min((other.key.limit for other in children if other.id == child and other.key.limit), default=None)


def _direct(obj: GameObject, into: Mod) -> Iterator[Child]:
    art = ObjectId(Kind.ART, obj.image)
    has_art = bool(Home.IMAGE in obj.keys.homes and obj.sections(Home.IMAGE))
    if has_art:
        yield Child(art, obj.id, obj.key("Image"))
    for home in (obj.home, Home.IMAGE) if has_art else (obj.home,):
        # A key that is left to its default would not name a copy.
        for key in filter(obj.text, obj.reference_keys(home)):
            # Without [Weapons], a weapon that only a projectile names is made too late to read its section.
            too_late = obj.kind is Kind.PROJECTILE and key.targets[0] is Kind.WEAPON
            too_late = too_late and into is obj.mod and not list_of(into, Kind.WEAPON)
            for target in obj.follow_all(key) if key.targets[0] in CHILD_KINDS and not too_late else ():
                if target.has_section or (target.kind is Kind.ANIM and target.record.listed):
                    yield Child(target.id, art if home is Home.IMAGE else obj.id, key)
