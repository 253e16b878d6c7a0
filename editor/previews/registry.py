"""The list of previews, and which of them an object offers. The window and `simulate` both use it."""

from functools import cache
from typing import NamedTuple

from editor.artwork.files import has_artwork
from editor.mod.model import GameObject
from editor.mod.records import ObjectId
from editor.previews.animation import AnimationPreview, ExplosionPreview
from editor.previews.death import DeathPreview
from editor.previews.debris import DebrisPreview
from editor.previews.particles import HarmlessParticlePreview, ParticlePreview
from editor.previews.preview import Preview
from editor.previews.projectile import ProjectilePreview
from editor.previews.railgun import RailgunPreview

PREVIEWS: tuple[type[Preview], ...] = (
    ParticlePreview,
    HarmlessParticlePreview,
    ProjectilePreview,
    RailgunPreview,
    DebrisPreview,
    AnimationPreview,
    ExplosionPreview,
    DeathPreview,
)
ARTWORK = "artwork"


class Subject(NamedTuple):
    """Something to show: `kind` is the name of a preview, or ARTWORK."""

    kind: str
    id: ObjectId


def preview_class(obj: GameObject, preferred: str = "") -> type[Preview] | None:
    """The object's own preview of that name, or else its first. None if it has none."""
    offered = (preview for preview in _supported(obj) if preview.offered_for(obj))
    return min(offered, key=lambda preview: preview.name != preferred, default=None)


def subjects_of(obj: GameObject) -> list[Subject]:
    """All that can be shown while this object is selected, best first."""
    ranked = [((1, 0), Subject(ARTWORK, obj.id))] if has_artwork(obj) else []
    ask = cache(lambda method: method(obj))  # Several previews inherit the same method.
    for preview in _supported(obj):
        for place, found in enumerate(ask(preview.related)):
            if preview.offered_for(found):
                rank = 3 if preview.comes_last else 2 if preview.after_artwork and found.id != obj.id else 0
                ranked.append(((rank, place), Subject(preview.name, found.id)))
        extras = (found for found in ask(preview.extras) if preview.offered_for(found))
        ranked += [((4, place), Subject(preview.name, found.id)) for place, found in enumerate(extras)]
    return list(dict.fromkeys(subject for _, subject in sorted(ranked, key=lambda offer: offer[0])))


def drivers_of(obj: GameObject, kind: str = "") -> list[ObjectId]:
    """Each section that drives the object's preview of this kind, once."""
    preview = preview_class(obj, kind) if kind != ARTWORK else None
    return list(dict.fromkeys(driver.id for driver in preview.drivers(obj))) if preview else []


def _supported(obj: GameObject) -> list[type[Preview]]:
    physics = obj.mod.profile.physics
    return [preview for preview in PREVIEWS if physics.name in preview.physics]
