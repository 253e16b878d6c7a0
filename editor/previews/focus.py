"""Which of an object's previews a focused key is about."""

from editor.mod.model import GameObject
from editor.previews.animation import ExplosionPreview
from editor.previews.debris import DebrisPreview
from editor.previews.registry import ARTWORK, Subject
from editor.schema.keys import Key
from editor.schema.kinds import TECHNOS, Kind


def subjects_for(unit: GameObject, key: Key, offers: list[Subject]) -> list[Subject]:
    """The offers that the key names, or else those that its group of keys drives."""
    if unit.kind is Kind.WARHEAD and key.name == "AnimList":
        return [offer for offer in offers if offer.kind == ExplosionPreview.name]
    if unit.kind not in TECHNOS:
        return []
    named = {found.id for found in unit.follow_all(key)}
    if found := [offer for offer in offers if offer.id in named and offer.id != unit.id]:
        return found
    if key.group == "Muzzle":
        slot = unit.follow("Secondary" if "Secondary" in key.name else "Primary")
        weapons = [offer for offer in offers if offer.id.kind is Kind.WEAPON]
        return [offer for offer in weapons if slot and offer.id == slot.id] or weapons
    kind = DebrisPreview.name if "Debris" in key.name else ARTWORK if key.name == "Image" else None
    return [offer for offer in offers if offer.kind == kind]
