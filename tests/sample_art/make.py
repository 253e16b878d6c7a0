"""Draw the sample mod's artwork and pack it: `python -m tests.sample_art.make`."""

import math

import numpy as np

from editor.assets.model import turned
from editor.folders import SAMPLE_MOD
from tests.assets.writers import hva_bytes, mix_bytes, pal_bytes, shp_bytes
from tests.sample_art.base import apron, buildings, damaged, rail_turret, soldier
from tests.sample_art.colours import AMBER, CRIMSON, DARK, DUSK, GREY, MARKER, RED, RUST, SKY, colours, nearest, shade
from tests.sample_art.effects import animations
from tests.sample_art.machines import debris, rock, vehicles
from tests.sample_art.particles import particles
from tests.sample_art.solid import Solid, photograph

CAMEO_SIZE = (64, 48)
NOD_ONLY = ("RAIDER", "MORTAR", "FLAKVAN")
FLATTENED = np.array([[1, 0, 0.55], [0, 1, 0.25], [0, 0, 0.001]])
CELLS = {"WORKS": 3, "RAILTOWER": 1}  # Along a side of the foundation. The others have 2.
UP_THE_SCREEN = math.radians(135)


def sprite(solid, pose, zoom, size):
    return nearest(photograph([solid], colours(MARKER), pose, zoom, size), MARKER)


def with_shadows(shots, zoom, size, lowered=0):
    """A frame for each (solid, pose), and then the shadow of each. They lie `lowered` pixels below the anchor."""
    shadows = [sprite(solid, FLATTENED @ pose, zoom, size) > 0 for solid, pose in shots]
    frames = [*(sprite(solid, pose, zoom, size) for solid, pose in shots), *shadows]
    return shp_bytes([np.pad(frame, ((2 * lowered, 0), (0, 0))) for frame in frames])


def building_file(name, solids, zoom):
    """The game anchors a building at the north-west corner of its foundation."""
    size, lowered = (int(168 * zoom), int(144 * zoom)), round(12 * zoom * CELLS.get(name, 2))
    return with_shadows([(solid, np.eye(3)) for solid in solids], zoom, size, lowered)


def cameo(name, solids, zoom, pose, size):
    house, backdrop = (CRIMSON, DUSK) if name in NOD_ONLY else (AMBER, SKY)
    pixels = photograph(solids, colours(house), pose, zoom, size, centred=True)
    y, x = np.mgrid[: size[1], : size[0]]
    behind = colours(house)[shade(backdrop, 0.15 + np.hypot(x - size[0] // 2, y - 14) / 70)]
    cover = pixels[..., 3:] / 255
    pixels[..., :3] = np.minimum(pixels[..., :3] * 1.12, 255) * cover + behind * (1 - cover)
    pixels[..., 3] = 255
    return {f"{name[:4]}ICON.SHP": shp_bytes([nearest(pixels, AMBER)], coded=False)}


def voxel_files(name, solid):
    return {f"{name}.VXL": solid.vxl(colours()), f"{name}.HVA": hva_bytes([[np.eye(3, 4)]])}


def soldier_files(name, cameo_size):
    grenadier = name == "GRENADIER"
    standing, firing = soldier(grenadier), soldier(grenadier, firing=True)
    sequences = ([standing], [soldier(grenadier, 5), standing, soldier(grenadier, -5), standing], [standing, firing])
    facings = [turned(UP_THE_SCREEN + facing * math.pi / 4) for facing in range(8)]
    shots = [(solid, pose) for sequence in sequences for pose in facings for solid in sequence]
    return {f"{name}.SHP": with_shadows(shots, 0.6, (36, 44))} | cameo(name, [standing], 1.35, turned(-0.2), cameo_size)


def small_things():
    shard = Solid(8, 8, -8).box((-4, 4), (-2, 2), (-1, 1), GREY).box((2, 4), (-2, 2), (0, 4), RUST)
    dart = Solid(8, 8, -8).rod((-5, 0, 0), (4, 0, 0), 1.3, GREY - 3).ball((4, 0, 0), 1.6, RED)
    tumble = [turned(step * math.pi / 4, (1, 2, 1)) for step in range(8)]
    return {
        "CHUNK": [sprite(rock(4, RUST), pose, 1, (16, 16)) for pose in tumble],
        "SCRAP": [sprite(shard, pose, 1, (16, 16)) for pose in tumble],
        "BALL": [sprite(Solid(8, 8, -8).ball((0, 0, 0), 6, DARK - 2), np.eye(3), 0.4, (8, 8))],
        "DART": [sprite(dart, turned(UP_THE_SCREEN + step * math.pi / 16), 1, (16, 16)) for step in range(32)],
    }


def members(cameo_size=CAMEO_SIZE, building_zoom=1):
    files = dict.fromkeys(("ANIM.PAL", "UNITTEM.PAL", "CAMEO.PAL"), pal_bytes(colours()))
    for name, frames in (animations() | particles() | small_things()).items():
        files[f"{name}.SHP"] = shp_bytes(frames)
    for name, solid in debris().items():
        files |= voxel_files(name, solid)
    for name, parts in vehicles().items():
        for ending, solid in zip(("", "TUR"), parts, strict=False):
            files |= voxel_files(name + ending, solid)
        files |= cameo(name, parts, 1.3, turned(0.15), cameo_size)
    for name, solid in buildings().items():
        files[f"{name}.SHP"] = building_file(name, [solid, damaged(solid)], building_zoom)
        whole = [solid, rail_turret()] if name == "RAILTOWER" else [solid]
        files |= cameo(name, whole, min(56 / len(solid.grid), 0.95), np.eye(3), cameo_size)
    files |= voxel_files("RAILTUR", rail_turret()) | {"WORKSBIB.SHP": building_file("WORKS", [apron()], building_zoom)}
    return files | soldier_files("TROOPER", cameo_size) | soldier_files("GRENADIER", cameo_size)


if __name__ == "__main__":
    (SAMPLE_MOD / "ecache01.mix").write_bytes(mix_bytes(members()))
