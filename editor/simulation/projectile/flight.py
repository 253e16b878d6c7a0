"""A whole flight, from the muzzle to the blast."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from editor.simulation.integers import distance, divide
from editor.simulation.projectile import ballistic, homing, no_rebound
from editor.simulation.projectile.battlefield import Battlefield
from editor.simulation.projectile.launch import LEPTONS_PER_GIRTH, aimed_offset, aircraft_velocity, launch_velocity
from editor.simulation.projectile.parameters import Aim, AimKind, Projectile, Shot, Velocity
from editor.simulation.projectile.state import Ending, Flying, Surface
from editor.simulation.scene import Point
from editor.simulation.terrain import on_map

FRAME_LIMIT = 600  # Some settings never end a flight.
WALL_HEIGHT = 100
AIRCRAFT_REACH = 128
LEAST_DEGENERATED = 5
LEAST_PULL = 128
ACCURATE_PULL = 32
LAST_PULL = 42


@dataclass(frozen=True, eq=False)
class Flight:
    """Row 0 of `positions` and `speeds` is the launch, and row n is the state after frame n.

    `burst` is where bomblets would be released, and `blast` where the damage goes; None if nothing goes off.
    """

    positions: NDArray[np.int64]
    speeds: NDArray[np.float64]
    launch_velocity: Velocity | None
    bounces: tuple[tuple[int, Surface], ...]
    ending: Ending
    damage: int
    last_surface: Surface | None = None
    burst: Point | None = None
    blast: Point | None = None

    @property
    def frames(self) -> int:
        return len(self.positions) - 1

    @property
    def end(self) -> Point:
        x, y, z = self.positions[-1].tolist()
        return x, y, z


def fly(projectile: Projectile, shot: Shot, field: Battlefield, frame_limit: int = FRAME_LIMIT) -> Flight:
    """A target that moves is not among the occupants of `field`."""
    flying, aim = _launch(projectile, shot, field), shot.aim
    if flying is None:
        return Flight(np.array([shot.muzzle]), np.zeros(1), None, (), Ending.NO_SHOT, 0)
    velocity, positions, speeds = flying.velocity, [flying.position], [flying.speed]
    moves = aim.moves
    in_the_way = moves and aim.kind is AimKind.GROUND and not projectile.homing
    while not flying.ending and flying.frame < frame_limit:
        if moves:
            aim = shot.aim.on_frame(flying.frame + 1)
        _step(flying, projectile, shot, aim, field.with_occupant(aim.position) if in_the_way else field)
        positions.append(flying.position)
        speeds.append(flying.speed)
    ending = flying.ending or Ending.CUT_OFF
    damage = projectile.damage
    if projectile.degenerates and damage > LEAST_DEGENERATED:
        damage = max(damage - (flying.frame - 1), LEAST_DEGENERATED)
    burst = None if ending in (Ending.CUT_OFF, Ending.OFF_MAP) else _burst(flying, projectile, aim)
    blast = burst and _blast(burst, projectile, aim)
    path = np.array(positions), np.array(speeds)
    return Flight(*path, velocity, flying.bounces, ending, damage, flying.last_surface, burst, blast)


def _launch(projectile: Projectile, shot: Shot, field: Battlefield) -> Flying | None:
    velocity = shot.velocity or launch_velocity(projectile, shot)
    if velocity is None:
        return None
    (x, y, z), maths = shot.muzzle, projectile.arithmetic
    position = x, y, max(z, field.ground(shot.muzzle) + 1)
    if projectile.inviso:
        position, velocity = shot.aim.position, (0.0, 0.0, 0.0)
        if projectile.flak_scatter:
            east, south, _ = aimed_offset(projectile, shot)
            position = x + east, y + south, position[2]
    if projectile.homing:
        velocity = homing.rescaled(velocity, 1, maths)
    velocity = aircraft_velocity(projectile, shot) or velocity
    return Flying(position, velocity, projectile.fuel, distance(position, shot.aim.position, maths), maths)


def _step(flying: Flying, projectile: Projectile, shot: Shot, aim: Aim, field: Battlefield) -> None:
    """Fly one frame. `aim` is the target as it stands in that frame."""
    flying.frame += 1
    if projectile.dropping:
        flying.end(Ending.DROPPING)
    if projectile.homing:
        reached = homing.step(flying, projectile, shot, aim, field)
    elif projectile.vertical:
        reached = no_rebound.vertical_step(flying, projectile, field)
    elif projectile.later_rules:
        reached = no_rebound.ballistic_step(flying, projectile, aim, field)
    else:
        reached = ballistic.step(flying, projectile, shot, field)
    if not on_map(reached[0], reached[1]):
        if flying.ending is not Ending.SETTLED:
            flying.ending = Ending.OFF_MAP
        return
    if projectile.ranged and not projectile.later_rules:
        flying.fuel -= distance(flying.position, reached, flying.arithmetic)
        if flying.fuel <= 0:
            flying.end(Ending.FUEL)
    before, flying.position = flying.position, reached
    airborne = projectile.anti_air and aim.kind is AimKind.AIRCRAFT
    if obstruction := _obstruction(projectile, shot, before, reached, field):
        flying.end(obstruction)
    elif airborne and distance(reached, aim.position, flying.arithmetic) < AIRCRAFT_REACH:
        flying.end(Ending.AIRCRAFT)
    if projectile.homing or (projectile.ranged and projectile.later_rules):
        homing.read_fuse(flying, projectile, shot)
    if flying.ending and projectile.later_rules:
        flying.position = reached[0], reached[1], max(reached[2], field.ground(reached))


def _obstruction(projectile: Projectile, shot: Shot, before: Point, place: Point, field: Battlefield) -> Ending | None:
    if projectile.later_rules:
        return no_rebound.obstruction(projectile, shot, before, place, field)
    if place[2] > field.ceiling:
        return None
    height = place[2] - field.ground(place)
    if height < WALL_HEIGHT and not projectile.high and field.has_wall(place):
        return Ending.WALL
    return Ending.UNDERGROUND if height < 0 else None


def _burst(flying: Flying, projectile: Projectile, aim: Aim) -> Point:
    """A near miss is moved onto the target, and from further away the faster it rebounds."""
    (x, y, z), target = flying.position, aim.position
    miss = distance((x, y, divide(z + target[2], 2)), target, flying.arithmetic)
    pulled = flying.fuse_near or (flying.struck and miss // 3 <= max(LEAST_PULL, 2 * flying.speed))
    stays = projectile.airburst or (projectile.inaccurate and projectile.later_rules)
    return aim.beneath or target if pulled and not stays else flying.position


def _blast(burst: Point, projectile: Projectile, aim: Aim) -> Point:
    target, maths = aim.beneath or aim.position, projectile.arithmetic
    if not (projectile.airburst or projectile.inaccurate) and distance(burst, target, maths) < ACCURATE_PULL:
        burst = target
    reach = AIRCRAFT_REACH if aim.kind is AimKind.AIRCRAFT else LAST_PULL + LEPTONS_PER_GIRTH * aim.girth
    stays = (projectile.airburst or projectile.inaccurate) if projectile.later_rules else projectile.splits
    pulled = not (stays or projectile.em_effect) and distance(burst, target, maths) < reach
    return aim.position if pulled else burst
