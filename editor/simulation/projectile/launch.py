"""The launch solution, and whether a weapon agrees to fire at all."""

import math
from enum import StrEnum

import numpy as np

from editor.simulation.arithmetic import Arithmetic
from editor.simulation.integers import ballistic_speed, distance, divide, ground_distance, length, truncate
from editor.simulation.projectile.angles import angle_of, bearing_code, quantised
from editor.simulation.projectile.battlefield import Battlefield
from editor.simulation.projectile.parameters import AimKind, Projectile, Shot, Velocity
from editor.simulation.scene import Point
from editor.units import RANGE_MARGIN

STRAIGHT_UP, STRAIGHT_DOWN = 0, -32768
PITCHES_BEYOND = 200
PITCH_ALLOWANCE = 20
STOREY_HEIGHT = 200
LEPTONS_PER_GIRTH = 64
UNREACHABLE_DECK = 312
LEAD_SHARE = 0.9


class Objection(StrEnum):
    """Why a weapon holds its fire."""

    TOO_CLOSE = "too_close"
    TOO_FAR = "too_far"
    NO_ARC = "no_arc"
    BRIDGE = "bridge"
    TOO_HIGH = "too_high"
    TOO_LOW = "too_low"
    NOT_ANTI_AIR = "not_anti_air"
    NOT_ANTI_GROUND = "not_anti_ground"


def objection(projectile: Projectile, shot: Shot, field: Battlefield) -> Objection | None:
    target, rise, maths = shot.aim.position, shot.aim.position[2] - shot.firer[2], projectile.arithmetic
    reach, across = distance(shot.firer, target, maths), ground_distance(shot.firer, target, maths)
    if shot.aim.kind is AimKind.AIRCRAFT and not projectile.anti_air:
        return Objection.NOT_ANTI_AIR
    if shot.aim.kind is not AimKind.AIRCRAFT and not projectile.anti_ground:
        return Objection.NOT_ANTI_GROUND
    if projectile.later_rules:  # How it judges the range is not known.
        return None
    if shot.aircraft_speed is not None:  # Its attack run decides when to fire, and that is not simulated.
        return None
    if reach < projectile.minimum_range:
        return Objection.TOO_CLOSE
    if projectile.arcing:  # An Arcing weapon is never compared with its Range.
        if _arc_angle(projectile, projectile.speed, across, rise, steep=False) is None:
            return Objection.NO_ARC
        if field.has_bridge(target) and rise >= UNREACHABLE_DECK:
            return Objection.BRIDGE
    elif reach > projectile.range - RANGE_MARGIN + LEPTONS_PER_GIRTH * shot.aim.girth:
        return Objection.TOO_FAR
    elif not projectile.anti_air and rise >= across:
        return Objection.TOO_HIGH
    if shot.firer[2] <= field.ground(shot.firer) and -rise >= across:
        return Objection.TOO_LOW
    return None


def launch_velocity(projectile: Projectile, shot: Shot) -> Velocity | None:
    """None when an Arcing projectile has no arc to its target, so that nothing is fired."""
    offset, maths, speed = aimed_offset(projectile, shot), projectile.arithmetic, _top_speed(projectile, shot)
    speed = 1 if projectile.homing or projectile.vertical else min(speed, length(*offset, maths) // 2)
    pitch = _pitch(projectile, shot, offset, speed)
    if pitch is None:
        return None
    if projectile.rot == 0 and not projectile.dropping:
        return velocity_of(speed, angle_of(bearing_code(offset[0], offset[1], maths)), pitch, maths)
    return velocity_of(speed, _heading(shot, maths), pitch, maths)


def _top_speed(projectile: Projectile, shot: Shot) -> int:
    if not (projectile.later_rules and projectile.rot == 0):
        return projectile.speed
    maths = projectile.arithmetic
    return ballistic_speed(ground_distance(shot.muzzle, shot.aim.position, maths), projectile.gravity, maths)


def lead_of(projectile: Projectile, shot: Shot, primary_speed: int | None) -> tuple[int, int]:
    """How far ahead of a moving vehicle an unguided shot is aimed. The gunner goes by the firer's primary weapon."""
    speed = _top_speed(projectile, shot) if primary_speed is None else primary_speed
    if projectile.homing or projectile.inviso or speed <= 0:
        return 0, 0
    frames = distance(shot.firer, shot.aim.position, projectile.arithmetic) / (LEAD_SHARE * speed)
    east, south, _ = shot.aim.velocity
    return truncate(frames * east), truncate(frames * south)


def aircraft_velocity(projectile: Projectile, shot: Shot) -> Velocity | None:
    """What an aircraft puts in place of the launch solution: a bomb keeps its speed, ROT=1 goes straight."""
    if shot.aircraft_speed is None or projectile.inviso:
        return None
    maths = projectile.arithmetic
    if projectile.rot == 0:
        return velocity_of(shot.aircraft_speed, _heading(shot, maths), 0, maths)
    if projectile.rot == 1:
        rise = shot.aim.position[2] - shot.muzzle[2]
        pitch = maths.atan2(rise, ground_distance(shot.muzzle, shot.aim.position, maths))
        return velocity_of(projectile.speed, _heading(shot, maths), pitch, maths)
    return None


def velocity_of(speed: float, bearing: float, pitch: float, maths: Arithmetic) -> Velocity:
    level = maths.cos(pitch)
    east, south = speed * maths.cos(bearing), -speed * maths.sin(bearing)
    return maths.times(east, level), maths.times(south, level), speed * maths.sin(pitch)


def _heading(shot: Shot, maths: Arithmetic) -> float:
    if shot.heading is not None:
        return angle_of(shot.heading)
    return angle_of(bearing_code(shot.aim.position[0] - shot.muzzle[0], shot.aim.position[1] - shot.muzzle[1], maths))


def scatter_radius(projectile: Projectile, shot: Shot, drawn: int) -> int:
    """FlakScatter grows with the distance to the target."""
    if not (projectile.flak_scatter and projectile.range):
        return drawn
    return truncate(divide(drawn * distance(shot.muzzle, shot.aim.position, projectile.arithmetic), projectile.range))


def aimed_offset(projectile: Projectile, shot: Shot) -> Point:
    """From the muzzle to where the shot is aimed, with its lead and its scatter."""
    east, south, up = (aim - muzzle for aim, muzzle in zip(shot.aim.position, shot.muzzle, strict=True))
    east, south = east + shot.lead[0], south + shot.lead[1]
    if shot.scatter and (projectile.scatters or (projectile.inaccurate and projectile.arcing)):
        radius, angle, maths = shot.scatter[0], quantised(shot.scatter[1]), projectile.arithmetic
        return (
            truncate(maths.plus(east, radius * maths.cos(angle))),
            truncate(maths.plus(south, -radius * maths.sin(angle))),
            up,
        )
    return east, south, up


def _pitch(projectile: Projectile, shot: Shot, offset: Point, speed: int) -> float | None:
    maths = projectile.arithmetic
    across, rise = length(*offset[:2], 0, maths), offset[2]
    if projectile.arcing:
        overhead = shot.aim.position[2] - shot.firer[2] > ground_distance(shot.firer, shot.aim.position, maths)
        return _arc_pitch(projectile, speed, across, rise, steep=projectile.lobber or overhead)
    if projectile.voxel and projectile.later_rules:
        return angle_of(STRAIGHT_DOWN if shot.aim.position[2] < shot.firer[2] else maths.default_pitch)
    if projectile.voxel:
        return angle_of(STRAIGHT_UP)
    if abs(rise) <= PITCHES_BEYOND:
        return angle_of(maths.default_pitch)
    if shot.aim.kind is AimKind.STRUCTURE:
        rise = STOREY_HEIGHT * shot.aim.storeys - shot.muzzle[2]
    climb = abs(rise) - PITCH_ALLOWANCE if abs(rise) >= PITCH_ALLOWANCE else abs(rise)
    return quantised(math.copysign(maths.single(np.array(maths.atan2(climb, max(across, 0.05)))), rise))


def _arc_pitch(projectile: Projectile, speed: int, across: int, rise: int, steep: bool) -> float | None:
    angle = _arc_angle(projectile, speed, across, rise, steep)
    if angle is None:
        return None
    # This test is meant for downhill shots, but it also sends a shell downward at a near target above the muzzle.
    further = None if steep else _arc_angle(projectile, speed, across + 1, rise, steep)
    return quantised(-angle if further is not None and further < angle else angle)


def _arc_angle(projectile: Projectile, speed: int, across: int, rise: int, steep: bool) -> float | None:
    """The size of the angle from level at which a shell passes through the target, if there is one."""
    squared, gravity, maths = float(speed) ** 2, projectile.gravity, projectile.arithmetic
    discriminant = squared**2 - 2 * squared * rise * gravity - gravity**2 * across**2
    if discriminant < 0 or across == rise == 0:
        return None
    root = -maths.sqrt(discriminant) if steep else maths.sqrt(discriminant)
    level_squared = 0.0
    if across:
        level_squared = maths.over(squared - rise * gravity + root, 2 * maths.plus(maths.over(rise**2, across**2), 1))
    if level_squared < 0:
        return None
    return maths.acos(min(maths.sqrt(level_squared) / abs(speed), 1)) if speed else 0.0
