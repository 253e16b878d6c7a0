"""What `ricochet-cli simulate` prints."""

from pathlib import Path

from editor.errors import Refusal
from editor.mod.model import GameObject
from editor.parameters.debris import simulate_debris
from editor.parameters.shot import suited_scene
from editor.previews.subjects import ARTWORK, subjects_of
from editor.previews.weapon_report import simulate_weapon
from editor.simulation.scene_files import find_scene


def simulate(obj: GameObject, scene_name_or_path: str | Path | None = None) -> tuple[dict[str, object], str]:
    """The JSON fields and the words of the first preview that the window offers for this object."""
    subject = next((subject for subject in subjects_of(obj) if subject.kind != ARTWORK), None)
    flying = subject and obj.mod.get(subject.id)
    if subject is None or flying is None:
        raise Refusal(
            f"{obj.name} ({obj.kind.label}) has nothing to simulate. Name a weapon, a projectile, voxel debris, "
            "or an animation with Bouncer=yes or IsMeteor=yes."
        )
    if subject.kind == "debris":
        fields, words = simulate_debris(flying, find_scene(subject.kind, scene_name_or_path))
    else:
        fields, words = simulate_weapon(flying, find_scene(subject.kind, scene_name_or_path or suited_scene(flying)))
    if flying.id == obj.id:
        return fields, words
    return fields | {"through": flying.name}, f"{obj.name} is shown through {flying.name}.\n{words}"
