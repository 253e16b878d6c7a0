"""What `ricochet-cli simulate` prints."""

from dataclasses import replace
from pathlib import Path

from editor.errors import Refusal
from editor.mod.model import GameObject
from editor.parameters.debris import thrown_by
from editor.parameters.physics import physics_engine, physics_words
from editor.previews.death import DeathPreview
from editor.previews.debris import DebrisPreview
from editor.previews.preview import Report
from editor.previews.registry import ARTWORK, preview_class, subjects_of
from editor.schema.kinds import TECHNOS
from editor.simulation.scene import Scene
from editor.simulation.scene_files import find_scene


def simulate(obj: GameObject, scene_name_or_path: str | Path | None = None) -> Report:
    """The report of the first preview that the window offers for this object, or of the first debris in a death."""
    profile = obj.mod.profile
    for kind, object_id in subjects_of(obj):
        if kind == DeathPreview.name and (pieces := thrown_by(obj)):
            kind, object_id = DebrisPreview.name, pieces[0].id
        if kind != ARTWORK and (shown := obj.mod.get(object_id)) and (make := preview_class(shown, kind)):
            preview = make(shown, Scene(), profile.game_speeds.usual_rate, obj.id if obj.kind in TECHNOS else None)
            scene = find_scene(kind, scene_name_or_path or preview.first_scene())
            fields, words = replace(preview, scene=scene).report()
            if scene.launch is None:  # A replay holds exactly the fields of a trace.
                fields, words = fields | {"physics": physics_engine(profile).name}, f"{words}\n{physics_words(profile)}"
            if shown.id == obj.id:
                return fields, words
            return fields | {"through": shown.name}, f"{obj.name} is shown through {shown.name}.\n{words}"
    raise Refusal(
        f"{obj.name} ({obj.kind.label}) has nothing to simulate. Name a weapon, a projectile, voxel debris "
        "or an animation."
    )
