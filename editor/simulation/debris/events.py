"""What happens, and where, when a piece strikes or ends."""

from collections.abc import Iterator
from dataclasses import dataclass

from editor.simulation.debris.parameters import Debris, Point
from editor.simulation.terrain import BRIDGE_HEIGHT, Terrain
from editor.units import LEPTONS_PER_CELL

SPLASH_RISE_ANIMATION, SPLASH_RISE_VOXEL, SPLASH_RISE_VOXEL_METEOR = 3, 10, 5


@dataclass(frozen=True)
class Event:
    """`type` is strike, settle, timeout, cut_off or end, or an effect. `name` is what plays, or the warhead."""

    frame: int
    type: str
    position: Point | None = None
    name: str | None = None
    damage: int | None = None


def over_water(terrain: Terrain, point: Point) -> bool:
    return bool(terrain.water[point[1] // LEPTONS_PER_CELL, point[0] // LEPTONS_PER_CELL])


def strike_effects(debris: Debris, frame: int, before: Point, after: Point) -> Iterator[Event]:
    effects = debris.effects
    if effects.bounce_anim:
        # The piece is not told of its move until afterwards, so this plays where it was a frame ago.
        yield Event(frame, "bounce_anim", before, effects.bounce_anim)
    if effects.bounce_sound:
        yield Event(frame, "bounce_sound", name=effects.bounce_sound)
    if effects.warhead and effects.damage_radius >= 0:
        yield Event(frame, "bounce_damage", after, effects.warhead, effects.damage)


def ending_effects(debris: Debris, terrain: Terrain, frame: int, point: Point, registered: Point) -> Iterator[Event]:
    """`registered` is where the map has the piece: at `point`, except for one that never moved."""
    high = registered[2] >= terrain.ground_at(point[0], point[1]) + BRIDGE_HEIGHT
    if over_water(terrain, point) and not high:
        yield from _wet_effects(debris, frame, registered)
        return
    effects = debris.effects
    if effects.expire_anim:
        yield Event(frame, "expire_anim", point, effects.expire_anim)
        if effects.warhead:
            yield Event(frame, "blast", point, effects.warhead, effects.damage)
    if effects.expire_sound:
        yield Event(frame, "expire_sound", name=effects.expire_sound)
    if effects.spawns and effects.spawn_count > 0 and (debris.meteor or not debris.voxel):
        yield Event(frame, "spawns", point, effects.spawns)
    if not high and debris.meteor and effects.crater_level != 0:
        yield Event(frame, "crater")
    if not high and effects.seeds_tiberium:
        yield Event(frame, "tiberium")


def _wet_effects(debris: Debris, frame: int, point: Point) -> Iterator[Event]:
    if not debris.meteor:
        yield Event(frame, "wake", point, debris.effects.wake)
    voxel_rise = SPLASH_RISE_VOXEL_METEOR if debris.meteor else SPLASH_RISE_VOXEL
    rise = voxel_rise if debris.voxel else SPLASH_RISE_ANIMATION
    splashes = debris.effects.splashes
    splash = splashes[-1 if debris.meteor else 0] if splashes else None
    yield Event(frame, "splash", (point[0], point[1], point[2] + rise), splash)
