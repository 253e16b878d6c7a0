"""What artwork adds to a keystroke, and archives to the start of the program."""

import itertools
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pyqtgraph as pg

from editor.assets.archives import Archives
from editor.folders import SAMPLE_MOD
from editor.mod.editing import set_value
from editor.previews.registry import preview_class
from editor.schema.kinds import Kind
from editor.simulation.scene_files import built_in_scene
from editor.storage.opening import open_mod
from editor.ui.art.viewer import ArtworkViewer
from editor.ui.preview.game_view.view import GameView
from editor.ui.workspace import Workspace
from tests.assets.writers import write_game
from tests.benchmarks.baselines import bare_repaint_ms, median_ms
from tests.mods import TIBERIAN_SUN

GAME_VIEWS = (
    ("debris", "ramp", Kind.VOXEL_ANIM, "WHEEL", "MinZVel"),
    ("projectile", "wall", Kind.WEAPON, "Seeker", "Speed"),
    ("railgun", "hill", Kind.WEAPON, "Railgun", "AmbientDamage"),
)
MEMBERS_PER_ARCHIVE = 2000


def measure() -> Iterator[tuple[str, float, float, float]]:
    app, mod, repaint = pg.mkQApp(), open_mod(SAMPLE_MOD), bare_repaint_ms()

    def typed(widget, kind, name, key, show) -> float:
        obj, values = mod.object(kind, name), itertools.cycle(range(10, 30))
        widget.resize(800, 500)
        widget.show()

        def keystroke() -> None:
            show(set_value(mod, obj.id, key, str(next(values))).get(obj.id))
            app.processEvents()

        milliseconds = median_ms(keystroke, runs=31)
        widget.close()
        return milliseconds

    for preview, scene_name, *edited in GAME_VIEWS:
        view, scene = GameView(), built_in_scene(preview, scene_name)

        def show(obj, view=view, scene=scene) -> None:
            shown = preview_class(obj)(obj, scene, 20)
            view.show_picture(shown, shown.picture(), 0)
            view.show_frame(0)

        yield f"Edit to Game view, {preview}", typed(view, *edited, show), repaint, 2.5
    viewer = ArtworkViewer(Workspace(mod))
    for edited in ((Kind.ANIM, "BIGBOOM", "End"), (Kind.VEHICLE, "HAILER", "Cost")):
        yield f"Edit to artwork, {edited[0].label}", typed(viewer, *edited, viewer.show_object), repaint, 2.5
    with tempfile.TemporaryDirectory() as folder:
        members = {f"FILE{number}.SHP": b"-" for number in range(MEMBERS_PER_ARCHIVE)}
        write_game(Path(folder), members | {"RULES.INI": b"-"}, members, members)
        yield (
            "Mount an install's archives",
            median_ms(lambda: Archives(Path(folder), TIBERIAN_SUN.archives).read("RULES.INI")),
            repaint,
            4,
        )
