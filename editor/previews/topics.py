"""The topics under which the window lists an object's previews. Each is a tab."""

from editor.previews.projectile import ProjectilePreview
from editor.previews.registry import ARTWORK, PREVIEWS, Subject
from editor.schema.kinds import Kind

_BY_KIND = {preview.name: preview.topic for preview in PREVIEWS} | {ARTWORK: "Artwork"}
TOPICS = tuple(dict.fromkeys(("Fire", "Destroy", "Debris", *_BY_KIND.values())))  # In the order of the tabs.


def topic_of(subject: Subject) -> str:
    """A weapon's flames are under Fire, with its shot."""
    return ProjectilePreview.topic if subject.id.kind is Kind.WEAPON else _BY_KIND[subject.kind]
