"""Which of an object's previews a focused key is about."""

import re

from editor.mod.model import GameObject
from editor.parameters.emitters import DAMAGE_OFFSET, hosted_by
from editor.previews.animation import ExplosionPreview
from editor.previews.death import DeathPreview
from editor.previews.registry import ARTWORK, Subject
from editor.schema.keys import Key
from editor.schema.kinds import TECHNOS, Kind

_DEATH_KEYS = ("Explosion", "Explodes", "CollateralDamageCoefficient")

_ARTWORK_KEYS = re.compile(r"Image|Sequence|BibShape|Foundation|TurretOffset|DamageSmokeOffset|\w+Anim\w*[XY]")
_MARKED_KEYS = re.compile(r"(Primary|Secondary)Fire(FLH|PixelOffset)")


def subjects_for(unit: GameObject, key: Key, offers: list[Subject]) -> list[Subject]:
    """The offers that the key names, or else those that its group of keys drives."""
    if unit.kind is Kind.WARHEAD and key.name == "AnimList":
        return [offer for offer in offers if offer.kind == ExplosionPreview.name]
    if unit.kind not in TECHNOS:
        return []
    named = {found.id for found in unit.follow_all(key)}
    if found := [offer for offer in offers if offer.id in named and offer.id != unit.id]:
        return found
    artwork = [offer for offer in offers if offer.kind == ARTWORK]
    placed = [system.id for system, offset in hosted_by(unit) if offset == key.name]
    if smoke := [offer for offer in offers if offer.id in placed]:
        return artwork + smoke if unit.kind is Kind.BUILDING and key.name == DAMAGE_OFFSET else smoke
    if _ARTWORK_KEYS.fullmatch(key.name):
        return artwork
    if _MARKED_KEYS.fullmatch(key.name) and can_draw(unit):
        return artwork
    if key.group == "Muzzle":
        slot = unit.follow("Secondary" if "Secondary" in key.name else "Primary")
        weapons = [offer for offer in offers if offer.id.kind is Kind.WEAPON]
        return ([offer for offer in weapons if slot and offer.id == slot.id] or weapons) + artwork
    kind = DeathPreview.name if "Debris" in key.name or key.name in _DEATH_KEYS else None
    return [offer for offer in offers if offer.kind == kind]


def can_draw(obj: GameObject | None) -> bool:
    from editor.artwork.loading import artwork_or_none

    return artwork_or_none(obj) is not None
