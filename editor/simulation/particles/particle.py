"""One particle: its birth, its ageing and its movement, in the engine's single precision."""

import math
from collections.abc import Sequence
from ctypes import c_float
from dataclasses import dataclass, field
from typing import NamedTuple

from editor.simulation.debris.parameters import BURIAL_DEPTH
from editor.simulation.integers import distance, divide, truncate
from editor.simulation.particles.dice import Dice
from editor.simulation.particles.parameters import CLOUDS, GASES, ParticleType, byte
from editor.simulation.railgun.spiral import COLOUR_DRIFT, LIFE_WRAP, Colour
from editor.simulation.ramps import slope_rebound
from editor.simulation.scene import Point, Unit, has_bridge, layer_of
from editor.simulation.terrain import BRIDGE_HEIGHT, OBSTACLE_HEIGHT, UNDER_DECK, Terrain, on_map, screen_lift
from editor.simulation.victims import cell_of, footprint

WINDS = dict(enumerate([(0, -2), (2, -2), (2, 0), (2, 2), (0, 2), (-2, 2), (-2, 0), (-2, -2)]))
GAS_WINDS = WINDS | {3: (1, 2)}
GAS_HEIGHT = MOST_DRIFT = 5
SMOKE_HEADROOM = 260

Vector = tuple[float, float, float]
Shade = tuple[float, int, float]
"""A spark's mix of its start colours, its place in ColorList, and how far it has faded to the next entry."""


def single(value: float) -> float:
    return c_float(value).value


def length(x: float, y: float, z: float) -> float:
    return single(math.sqrt(single(x * x + y * y + z * z)))


def unit(x: float, y: float, z: float) -> Vector:
    size = length(x, y, z) or 1
    return single(x / size), single(y / size), single(z / size)


def heading(east: int, south: int) -> int:
    """The nearest of eight compass points, clockwise from north."""
    return round(math.atan2(east, -south) / (math.pi / 4)) % 8 if east or south else 4


class Hit(NamedTuple):
    """A dose of a particle's Damage to `units[victim]`, before armour."""

    frame: int
    victim: int
    particle: ParticleType
    damage: int
    distance: int


@dataclass
class World:
    """What the particles of one system share. `frame` is the game's counter, and `next_id` numbers its objects."""

    terrain: Terrain
    units: Sequence[Unit]
    dice: Dice
    frame: int = 0
    next_id: int = 0
    hits: list[Hit] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.has_bridges, self.has_obstacles = bool(self.terrain.bridge.any()), bool(self.terrain.obstacle.any())
        self.occupants: dict[tuple[tuple[int, int], str], list[int]] = {}
        for index, victim in enumerate(self.units):
            for cell in footprint(victim) if victim.kind != "ground" else ():
                self.occupants.setdefault((cell, victim.layer(self.terrain)), []).append(index)

    def contact(self, start: Point, x: int, y: int, z: float) -> float | None:
        """The height at which a move is stopped, as it is for debris. None if it touches nothing."""
        ground = self.terrain.ground_at(x, y)
        if self.has_bridges and (has_bridge(self.terrain, x, y) or has_bridge(self.terrain, *start[:2])):
            deck = ground + BRIDGE_HEIGHT
            if (z < deck) != (start[2] < deck):
                return deck if z < deck else deck - UNDER_DECK
        if z < ground:
            return ground if z > ground - BURIAL_DEPTH else z
        blocked = self.has_obstacles and on_map(x, y) and self.terrain.obstacle[y >> 8, x >> 8]
        return ground if blocked and z - OBSTACLE_HEIGHT < ground else None


class Particle:
    def __init__(self, kind: ParticleType, world: World, origin: Point, target: Point) -> None:
        self.kind, self.world, self.id = kind, world, world.next_id
        world.next_id += 1
        self.x, self.y, self.z = *origin[:2], max(origin[2], world.terrain.ground_at(*origin[:2]))
        self.direction = unit(target[0] - origin[0], target[1] - origin[1], target[2] - origin[2])
        self.drift, self.stride, self.slide = [0, 0, 0], (0, 0, 0), (0.0, 0.0)
        self.speed = single(kind.speed + world.dice.signed(2)) if kind.behaviour == "Smoke" else kind.speed
        self.life = (kind.life + world.dice.below(kind.life)) % LIFE_WRAP
        self.countdown = kind.damage_frames % LIFE_WRAP
        self.state, self.state_frames, self.fade = kind.first_state, kind.state_frames, byte(kind.translucency)
        self.bank, self.dead = 0, False
        self.colour_stage, self.blend = 0, 0.0
        self.first_blend = world.dice.fraction() if kind.behaviour == "Spark" else 0
        if kind.behaviour == "Fire":
            self._aim_flame(origin, target)

    @property
    def position(self) -> Point:
        return self.x, self.y, self.z

    @property
    def picture(self) -> int:
        return self.state + self.bank * self.kind.last_state if self.kind.behaviour else 0

    @property
    def translucency(self) -> int:
        return self.fade if self.fade in (25, 50) else 75 if self.fade >= 75 else 0

    @property
    def shade(self) -> Shade:
        return self.first_blend, self.colour_stage, self.blend

    def age(self, gravity: int) -> None:
        behaviour = self.kind.behaviour
        if behaviour == "Smoke":
            self._age_smoke()
        elif behaviour == "Spark":
            self._age_spark(gravity)
        elif behaviour == "Fire":
            self._age_flame()
        elif behaviour in CLOUDS:
            self._age_cloud()
        self.life = (self.life - 1) % LIFE_WRAP
        self.dead |= self.life == 0

    def move(self, gravity: int, wind: int) -> None:
        behaviour, terrain = self.kind.behaviour, self.world.terrain
        if behaviour == "Smoke":
            self._move_smoke(*WINDS.get(wind, (0, 0)))
        elif behaviour in GASES:
            self._move_gas(gravity, *GAS_WINDS.get(wind, (0, 0)))
        elif behaviour == "Fire" and self.speed > 0:
            before = terrain.ground_at(self.x, self.y)
            self.x, self.y, self.z = self.x + self.stride[0], self.y + self.stride[1], self.z + self.stride[2]
            self.dead |= terrain.ground_at(self.x, self.y) > before

    def _aim_flame(self, origin: Point, target: Point) -> None:
        (left, top), (right, bottom) = on_screen(*origin), on_screen(*target)
        self.bank = heading(right - left, bottom - top) % 4
        if self.kind.normalized:
            paces = [abs(single(part * self.speed)) for part in self.direction]
            x, y = (single(abs(target[i] - origin[i]) / paces[i]) if paces[i] > 1e-6 else None for i in (0, 1))
            frames, states = (
                min(9999 if x is None else x, math.inf if y is None else y),
                self.kind.last_damage_state + 1,
            )
            self.state_frames = byte(truncate(single(frames / states) + 1 if states else math.inf))

    def _ticks(self) -> bool:
        """Moves on to the next state if that is due."""
        if (self.kind.life - self.life + self.id) % (self.state_frames + self.id % 2):
            return False
        self.state = byte(self.state + 1)
        return True

    def _wander(self, one_in: int) -> None:
        dice = self.world.dice
        if dice.below(one_in) == 0:
            axis = dice.below(2)
            self.drift[axis] = min(max(self.drift[axis] + dice.below(3) - 1, -MOST_DRIFT), MOST_DRIFT)

    def _age_smoke(self) -> None:
        kind = self.kind
        if self.world.frame % 2:
            self._wander(4)
            self.drift[2] = 0
        if self.state < kind.last_state and self._ticks():
            self.dead |= self.state == kind.last_state and kind.dies_at_last_state
        if self.speed > 3:
            self.speed = single(self.speed - kind.slowing)

    def _age_cloud(self) -> None:
        kind = self.kind
        if kind.behaviour != "Web" and self.world.frame % 2 == 0:
            self._wander(8)
            is_high = self.z > self.world.terrain.ground_at(self.x, self.y) + GAS_HEIGHT
            self.drift[2] = max(-MOST_DRIFT, self.drift[2] - 1) if is_high else max(self.drift[2], 0)
        if (kind.behaviour == "Gas" and self._dose_is_due()) or (kind.behaviour == "Web" and kind.warhead):
            self._hit()
        self._ticks()
        if self.state == kind.last_state:
            self.dead |= kind.dies_at_last_state
            self.state = self.state if kind.dies_at_last_state else 0

    def _age_flame(self) -> None:
        kind = self.kind
        if self.speed <= 0:
            self.speed, self.dead = 0, True
            return
        share = single((self.world.dice.signed(10) - 5) / 50 + 1)
        x, y, z = (truncate(single(single(share * part) * self.speed)) for part in self.direction)
        self.stride = x, y, z
        if self.state < kind.last_state and self._ticks():
            self.fade = dict(zip(kind.fading_states, (25, 50), strict=True)).get(self.state, self.fade)
            if self.state == kind.last_state and kind.dies_at_last_state:
                self.dead = True
                return
        self.speed = single(self.speed - kind.slowing)
        if self._dose_is_due() and self.state <= kind.last_damage_state:
            self._hit()

    def _age_spark(self, gravity: int) -> None:
        east, south, up = self.direction
        up = single(up - gravity)
        self.direction = east, south, up
        x, y, z = (
            truncate(single(self.x + east)),
            truncate(single(self.y + south)),
            single(self.z + single(up - gravity)),
        )
        if (stop := self.world.contact((self.x, self.y, self.z), x, y, z)) is not None:
            z, self.dead = stop, True
        self.x, self.y, self.z = x, y, truncate(z)
        self.blend += self.kind.colour_speed + COLOUR_DRIFT * self.world.dice.fraction()
        if self.blend > 1:
            moves_on = self.colour_stage < len(self.kind.colours) - 2
            self.colour_stage, self.blend = self.colour_stage + moves_on, 0 if moves_on else 1

    def _dose_is_due(self) -> bool:
        self.countdown = (self.countdown - 1) % LIFE_WRAP
        return self.countdown == 0 and self.kind.damage != 0

    def _hit(self) -> None:
        kind, world, position = self.kind, self.world, self.position
        self.countdown = kind.damage_frames % LIFE_WRAP
        layer = layer_of(position, world.terrain) if kind.behaviour == "Fire" else "ground"
        for index in world.occupants.get((cell_of(position), layer), ()):
            centre, damage, away = world.units[index].centre, kind.damage, 0
            if kind.behaviour == "Fire":
                away = distance(position, centre) // 10
            elif kind.behaviour == "Gas":
                away = int(screen_lift(abs(centre[0] - self.x) + abs(centre[1] - self.y)))
            else:
                damage = 0
            world.hits.append(Hit(world.frame, index, kind, damage, away))

    def _move_smoke(self, east: int, south: int) -> None:
        world, effect = self.world, self.kind.wind_effect
        z = self.z + self.drift[2] + truncate(self.speed)
        if world.has_bridges and has_bridge(world.terrain, self.x, self.y):
            deck = world.terrain.ground_at(self.x, self.y) + BRIDGE_HEIGHT
            if self.z < deck and z >= deck - SMOKE_HEADROOM:
                self.dead = True
                return
        self.x, self.y, self.z = self.x + effect * east + self.drift[0], self.y + effect * south + self.drift[1], z

    def _move_gas(self, gravity: int, east: int, south: int) -> None:
        world, effect = self.world, self.kind.wind_effect
        if effect > 0 and world.frame % (10 // effect) == 0:
            self.x, self.y = self.x + east, self.y + south
        if world.frame % 2 == 0:
            ramp = on_map(self.x, self.y) and world.terrain.ramp[self.y >> 8, self.x >> 8]
            slides = ramp and world.contact(self.position, self.x, self.y, self.z - 2 - gravity) is not None
            self.slide = slope_rebound((0, 0, -2 - gravity), ramp, 1)[:2].tolist() if slides else (0, 0)
            return
        self.x, self.y = truncate(self.x + self.slide[0]), truncate(self.y + self.slide[1])
        floor = world.terrain.ground_at(self.x, self.y) + GAS_HEIGHT
        z = max(self.z - 2, floor) if self.z > floor else self.z
        self.x, self.y = self.x + self.drift[0], self.y + self.drift[1]
        self.z = max(z + self.drift[2], world.terrain.ground_at(self.x, self.y) + GAS_HEIGHT)


def on_screen(x: int, y: int, z: int) -> tuple[int, int]:
    return divide(3 * (x - y), 32), divide(3 * (x + y), 64) - int(screen_lift(z))


def spark_colour(kind: ParticleType, shade: Shade) -> Colour:
    first_blend, stage, blend = shade
    start = kind.palette[stage] if stage else _mixed(*kind.first_colours, first_blend)
    return _mixed(start, kind.palette[stage + 1], blend)


def _mixed(start: Colour, end: Colour, share: float) -> Colour:
    """A negative ColorSpeed takes the share below 0, and the channels then wrap round."""
    rest = 1 - share
    return (
        truncate(start[0] * rest + end[0] * share) % 256,
        truncate(start[1] * rest + end[1] * share) % 256,
        truncate(start[2] * rest + end[2] * share) % 256,
    )
