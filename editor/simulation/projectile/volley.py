"""One shot in a scene with all that follows from it: scatter, clusters, bomblets and their blasts."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from editor.cancellation import Checkpoint
from editor.simulation.arithmetic import Arithmetic
from editor.simulation.integers import distance, truncate
from editor.simulation.projectile.angles import angle_of
from editor.simulation.projectile.battlefield import Battlefield
from editor.simulation.projectile.flight import Flight, fly
from editor.simulation.projectile.homing import WEAVE_FRAMES
from editor.simulation.projectile.launch import (
    STRAIGHT_DOWN,
    Objection,
    lead_of,
    objection,
    scatter_radius,
    velocity_of,
)
from editor.simulation.projectile.parameters import Aim, AimKind, Projectile, Shot
from editor.simulation.scene import Point, Scene, Unit, standing_at
from editor.simulation.terrain import Terrain
from editor.simulation.victims import cell_centre, cell_of
from editor.units import LEPTONS_PER_CELL

CLUSTER_RING = (256, 512)
BEARINGS = 256
RETARGET_RADIUS = 1280
RETARGET_CELLS = 3
BOMBLET_HEADINGS = 32  # From north to north-east.
MOST_FOLLOWED = 24
MOST_BLASTS = 48
BOMBLET_FRAME_BUDGET = 600


class Blast(NamedTuple):
    position: Point
    damage: int
    of_bomblet: bool
    target: Point  # Where the scene's target is by then.


@dataclass(frozen=True, eq=False)
class Volley:
    """The projectile's own blasts come first. Not `complete` when only part of a large Cluster was followed."""

    shot: Shot
    objection: Objection | None
    flight: Flight
    blasts: tuple[Blast, ...]
    bomblets: tuple[Flight, ...]
    complete: bool

    @property
    def cost(self) -> int:
        """The work that it took, roughly in frames flown."""
        return sum(flight.frames + 1 for flight in (self.flight, *self.bomblets)) + len(self.blasts)


def volleys(
    projectile: Projectile,
    scene: Scene,
    aircraft_speed: int | None = None,
    checkpoint: Checkpoint = lambda: None,
    primary_speed: int | None = None,
) -> Iterator[Volley]:
    """The same shot again and again, with fresh random draws. The series is the same each time.

    `checkpoint` is called between flights, and may raise to cancel. `primary_speed` is that of the firer's primary
    weapon, if this is another.
    """
    plain = _shot_in(scene, aircraft_speed)
    field = Battlefield(scene.terrain, scene.bystanders if plain.aim.moves else scene.units)
    if scene.target.kind == "vehicle":
        plain = replace(plain, lead=lead_of(projectile, plain, primary_speed))
    refused = objection(projectile, plain, field)
    random = Random(0)
    while True:
        shot = _with_draws(projectile, plain, random)
        checkpoint()
        flight = fly(projectile, shot, field)
        target = shot.aim.on_frame(flight.frames).position
        blasts = [Blast(place, flight.damage, False, target) for place in _cluster(projectile, flight, random)]
        bomblets: list[Flight] = []
        later = scene.with_unit(0, replace(scene.target, position=shot.aim.after(flight.frames).position))
        for bomblet in _bomblets(projectile, flight, later, field, random):
            checkpoint()
            bomblets.append(bomblet)
        followed = len(bomblets if projectile.bomblet else blasts)
        for bomblet in bomblets:
            places = _cluster(projectile.bomblet or projectile, bomblet, random)
            target = _aim_at(later.target, scene.terrain).on_frame(bomblet.frames).position
            blasts += [Blast(place, bomblet.damage, True, target) for place in places]
        complete = followed >= projectile.cluster and len(blasts) <= MOST_BLASTS
        yield Volley(shot, refused, flight, tuple(blasts[:MOST_BLASTS]), tuple(bomblets), complete)


def will_fire(projectile: Projectile, scene: Scene, aircraft_speed: int | None = None) -> bool:
    return objection(projectile, _shot_in(scene, aircraft_speed), Battlefield(scene.terrain)) is None


def _shot_in(scene: Scene, aircraft_speed: int | None) -> Shot:
    """The aircraft's speed counts only when the scene has the firer in the air."""
    x, y, z = scene.origin
    flies = z > standing_at(scene.terrain, x, y)[2]
    aim = _aim_at(scene.target, scene.terrain)
    return Shot(scene.muzzle, scene.origin, aim, aircraft_speed=aircraft_speed if flies else None)


def _aim_at(unit: Unit, terrain: Terrain) -> Aim:
    layer = unit.layer(terrain)
    if unit.kind == "structure":
        return Aim(unit.centre, AimKind.STRUCTURE, girth=sum(unit.size))
    if unit.kind == "ground" and layer == "deck":
        return Aim(unit.position, beneath=standing_at(terrain, *unit.position[:2], on_deck=False))
    kind = AimKind.AIRCRAFT if layer == "air" else AimKind.GROUND
    return Aim(unit.position, kind, velocity=unit.velocity, terrain=terrain)


def _with_draws(projectile: Projectile, shot: Shot, random: Random) -> Shot:
    radius = scatter_radius(projectile, shot, random.randint(*projectile.scatter_range))
    scatter = radius, random.uniform(0, 2 * math.pi)
    return replace(shot, scatter=scatter, clock=random.randrange(2), serial=random.randrange(WEAVE_FRAMES))


def _cluster(projectile: Projectile, flight: Flight, random: Random) -> list[Point]:
    first, count = flight.blast, 1 if projectile.splits else min(projectile.cluster, MOST_FOLLOWED)
    if first is None or count <= 0:
        return []
    blasts = [first]
    for _ in range(count - 1):
        radius, bearing = random.randint(*CLUSTER_RING), 2 * math.pi * random.randrange(BEARINGS) / BEARINGS
        east, south, _ = velocity_of(radius, bearing, 0, projectile.arithmetic)
        blasts.append((truncate(first[0] + east), truncate(first[1] + south), first[2]))
    return blasts


def _bomblets(
    projectile: Projectile, carrier: Flight, scene: Scene, field: Battlefield, random: Random
) -> Iterator[Flight]:
    """A bomblet that splits again is not followed further."""
    bomblet, burst = projectile.bomblet, carrier.burst
    if not (projectile.splits and bomblet and burst):
        return
    count, frames = min(projectile.cluster, MOST_FOLLOWED), carrier.frames
    firer = Unit("vehicle", scene.origin)
    others = _other_targets(scene, firer, burst, count, random, projectile.arithmetic)
    for _ in range(count):
        target = scene.target if random.random() < projectile.retarget_accuracy else _draw(others, firer, random)
        heading = angle_of(256 * random.randint(0, BOMBLET_HEADINGS))
        velocity = velocity_of(bomblet.speed, heading, angle_of(STRAIGHT_DOWN), bomblet.arithmetic)
        aim = _aim_at(target, scene.terrain)
        flight = fly(bomblet, Shot(burst, scene.origin, aim, velocity, serial=random.randrange(WEAVE_FRAMES)), field)
        yield flight
        frames += flight.frames
        if frames >= BOMBLET_FRAME_BUDGET:
            return


def _other_targets(
    scene: Scene, firer: Unit, burst: Point, count: int, random: Random, maths: Arithmetic
) -> list[Unit]:
    """The units near the target, including the firer. Bare cells are added until each bomblet has a target."""
    centre = burst if scene.target.kind == "ground" else scene.target.centre
    units = (unit for unit in (*scene.units, firer) if unit.kind not in ("ground", "tree"))
    targets = [unit for unit in units if distance(unit.centre, centre, maths) < RETARGET_RADIUS]
    while len(targets) < count:
        x, y, z = centre
        east, south = (LEPTONS_PER_CELL * random.randint(-RETARGET_CELLS, RETARGET_CELLS) for _ in range(2))
        x, y, _ = cell_centre(scene.terrain, cell_of((x + east, y + south, z)))
        targets.append(Unit("ground", standing_at(scene.terrain, x, y)))
    return targets


def _draw(targets: list[Unit], firer: Unit, random: Random) -> Unit:
    index = random.randrange(len(targets))
    if targets[index] is firer and random.random() < 0.5:
        index = random.randrange(len(targets))
    return targets.pop(index)
