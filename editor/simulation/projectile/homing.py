"""One step of a missile (ROT above 0), and its fuse. A missile neither falls nor rebounds."""

import math

from editor.simulation.arithmetic import Arithmetic
from editor.simulation.integers import distance, divide, length, truncate
from editor.simulation.projectile.angles import angle_of, bearing_code, pitch_code, turn, wrap
from editor.simulation.projectile.battlefield import Battlefield
from editor.simulation.projectile.parameters import Aim, AimKind, Projectile, Shot, Velocity
from editor.simulation.projectile.state import Ending, Flying
from editor.simulation.scene import Point
from editor.simulation.terrain import LEPTONS_PER_LEVEL
from editor.units import LEPTONS_PER_CELL

BOOSTS_BELOW = 40
RESTART_SPEED = 100.0
WEAVE_FRAMES = 15
CLOSE_TURN_BONUS = 1.5
DIVE_DISTANCE = 768
LOOK_AHEAD_FRAMES = 6
CRUISE_LEVELS = 5
HIGH_CRUISE_LEVELS = 10
NUDGE, NUDGE_BEYOND, STEER_BEYOND = 18, 20, 52
CLIMB, HOLD, DESCEND = 8192, 16384, 18432
PROGRESS_FRAMES = 60
FUSE_NEAR, FUSE_WATCHES = 32, 256


def step(missile: Flying, projectile: Projectile, shot: Shot, aim: Aim, field: Battlefield) -> Point:
    """Advance the velocity and return the new position."""
    start, target, maths = missile.position, aim.position, missile.arithmetic
    clock = shot.clock + missile.frame - 1
    _accelerate(missile, projectile, clock)
    remaining = distance(start, target, maths)
    rate = 0 if missile.boosting else _turn_rate(projectile, clock + shot.serial, remaining)
    east, south, up = missile.velocity
    reached = start[0] + truncate(east), start[1] + truncate(south), start[2] + truncate(up)
    ahead = target[0] - reached[0], target[1] - reached[1], target[2] - reached[2]
    allowance = wrap(256 * rate)
    _steer(missile, bearing_code(ahead[0], ahead[1], maths), allowance)
    if not projectile.level and aim.kind is not AimKind.AIRCRAFT and rate % 256 > 1 and _is_far(projectile, ahead):
        reached = _cruise(missile, reached, _clearance(projectile, ahead), allowance, field)
    elif not projectile.level:
        _tilt(missile, pitch_code(*ahead, maths), divide(wrap(allowance + 256), 2))
    grounded = start[2] <= field.ground(start)
    rise = 0 if projectile.airburst else divide(ahead[2], 4)
    if grounded or length(ahead[0], ahead[1], rise, maths) <= missile.speed / 2:
        missile.end(Ending.ARRIVED)
        return reached if grounded or projectile.airburst else target
    if not missile.boosting and _stalls(missile, projectile, remaining - distance(reached, target, maths)):
        missile.end(Ending.STALLED)
    elif field.has_bridge(start) or field.has_bridge(reached):
        deck = field.deck(reached)
        if (start[2] - deck) * (reached[2] - deck) < 0:
            missile.end(Ending.BRIDGE)
            return reached[0], reached[1], deck
    return reached


def read_fuse(missile: Flying, projectile: Projectile, shot: Shot) -> None:
    """Go off next to where the target was at the launch, or on starting to move away from there."""
    if missile.frame <= projectile.arm and shot.aim.kind is not AimKind.AIRCRAFT:
        return
    reading = _fuse_reading(missile.position, shot.aim.position, missile.arithmetic)
    if reading < FUSE_NEAR:
        missile.fuse_near = True
        missile.end(Ending.FUSE_NEAR)
    elif missile.fuse_reading < reading < FUSE_WATCHES:
        missile.end(Ending.FUSE_PASSED)
    missile.fuse_reading = reading


def _fuse_reading(position: Point, target: Point, maths: Arithmetic) -> int:
    if maths.fuse_counts_height:
        return distance(position, target, maths) // 2
    return length(position[0] // 2 - target[0] // 2, position[1] // 2 - target[1] // 2, 0, maths)


def rescaled(velocity: Velocity, speed: float, maths: Arithmetic) -> Velocity:
    east, south, up = velocity
    current = maths.magnitude(east, south, up)
    if not current:
        return speed, 0.0, 0.0
    scale = maths.over(speed, current)
    return maths.times(east, scale), maths.times(south, scale), maths.times(up, scale)


def _accelerate(missile: Flying, projectile: Projectile, clock: int) -> None:
    speed, top = missile.speed, 0 if projectile.inviso else projectile.speed
    locks = projectile.course_lock > 0
    if locks:
        missile.boosting = missile.frame < projectile.course_lock
    elif top >= BOOSTS_BELOW or speed + 0.5 >= top:
        missile.boosting = False
    gain = 1 - clock % 2 if missile.boosting and not locks else projectile.acceleration
    if speed < top:
        missile.velocity = rescaled(missile.velocity, min(speed + gain, top), missile.arithmetic)
    elif speed > top:
        missile.velocity = rescaled(missile.velocity, max(speed - divide(gain, 2), 0), missile.arithmetic)


def _turn_rate(projectile: Projectile, phase: int, remaining: int) -> int:
    weave = projectile.rot_variation * projectile.arithmetic.sin(2 * math.pi * (phase % WEAVE_FRAMES) / WEAVE_FRAMES)
    rate = truncate((weave + projectile.rot_variation + 1) * projectile.rot)
    return truncate(CLOSE_TURN_BONUS * rate) if remaining < LEPTONS_PER_CELL else rate


def _steer(missile: Flying, goal: int, allowance: int) -> None:
    (east, south, up), maths = missile.velocity, missile.arithmetic
    bearing = angle_of(turn(bearing_code(east, south, maths), goal, allowance))
    level = maths.magnitude(east, south, 0) or RESTART_SPEED
    missile.velocity = level * maths.cos(bearing), -level * maths.sin(bearing), up


def _tilt(missile: Flying, goal: int, allowance: int) -> None:
    (east, south, up), maths = missile.velocity, missile.arithmetic
    current = pitch_code(east, south, up, maths)
    pitch = angle_of(turn(current, goal, allowance))
    before, after = maths.cos(angle_of(current)), maths.cos(pitch)
    east, south = maths.times(maths.over(east, before), after), maths.times(maths.over(south, before), after)
    missile.velocity = east, south, missile.speed * maths.sin(pitch)


def _is_far(projectile: Projectile, ahead: Point) -> bool:
    across = length(ahead[0], ahead[1], 0, projectile.arithmetic)
    return projectile.airburst or across > DIVE_DISTANCE * (2 if projectile.very_high else 1)


def _clearance(projectile: Projectile, ahead: Point) -> int:
    if projectile.airburst or projectile.very_high:
        return LEPTONS_PER_LEVEL * HIGH_CRUISE_LEVELS
    return LEPTONS_PER_LEVEL * min(CRUISE_LEVELS, length(*ahead, projectile.arithmetic) // LEPTONS_PER_CELL)


def _cruise(missile: Flying, reached: Point, clearance: int, allowance: int, field: Battlefield) -> Point:
    """Hold a height above the ground that lies ahead."""
    x, y, z = reached
    east, south, _ = missile.velocity
    coming = x + LOOK_AHEAD_FRAMES * truncate(east), y + LOOK_AHEAD_FRAMES * truncate(south), z
    excess = z - clearance - (field.deck(coming) if field.has_bridge(coming) else field.ground(coming))
    goal = CLIMB if excess < -STEER_BEYOND else DESCEND if excess > STEER_BEYOND else HOLD
    _tilt(missile, goal, divide(allowance, 2))
    return x, y, z + (NUDGE if excess < -NUDGE_BEYOND else -NUDGE if excess > NUDGE_BEYOND else 0)


def _stalls(missile: Flying, projectile: Projectile, gained: int) -> bool:
    """Whether it has almost stopped closing on the target, judged by a decaying sum of its progress."""
    missile.guided_frames += 1
    if missile.guided_frames <= PROGRESS_FRAMES:
        missile.progress += gained
        return False
    missile.progress = missile.progress * ((PROGRESS_FRAMES - 1) / PROGRESS_FRAMES) + gained
    return 0 <= missile.progress < PROGRESS_FRAMES and not (projectile.airburst or projectile.very_high)
