"""The steps and endings of a game in which nothing rebounds, and only a few named obstacles stop a projectile."""

from editor.simulation.integers import truncate
from editor.simulation.projectile import ballistic
from editor.simulation.projectile.battlefield import Battlefield
from editor.simulation.projectile.homing import rescaled
from editor.simulation.projectile.parameters import Aim, Projectile, Shot
from editor.simulation.projectile.state import Ending, Flying
from editor.simulation.scene import Point
from editor.simulation.terrain import BRIDGE_HEIGHT, CLIFF_LEVELS, LEPTONS_PER_LEVEL
from editor.simulation.victims import cell_of

STRIKES_BELOW = 2 * LEPTONS_PER_LEVEL
DEEPEST = 4 * LEPTONS_PER_LEVEL


def ballistic_step(shell: Flying, projectile: Projectile, aim: Aim, field: Battlefield) -> Point:
    """The ground is no contact, so a shell that falls short flies on beneath it."""
    start, target = shell.position, aim.position
    reached, _ = ballistic.fall(shell, projectile.gravity)
    if crossing := ballistic.deck_contact(start, reached, field):
        shell.last_surface, shell.struck = crossing[0], True
        shell.end(Ending.DECK)
        reached = reached[0], reached[1], crossing[1]
    occupant = field.occupant(target)
    arrives = cell_of(reached) == cell_of(target) or (occupant and occupant == field.occupant(reached))
    if arrives and start[2] - field.ground(start) < STRIKES_BELOW:
        shell.struck = True
        shell.end(Ending.TARGET_CELL)
        return reached
    stopped = ballistic.run_into_or_settle(shell, reached, field)
    return reached if projectile.inaccurate else stopped


def vertical_step(shell: Flying, projectile: Projectile, field: Battlefield) -> Point:
    """It keeps its direction, with no gravity."""
    if (speed := truncate(shell.speed)) < projectile.speed:
        shell.velocity = rescaled(shell.velocity, speed + projectile.acceleration, shell.arithmetic)
    start = shell.position
    x, y, z = (place + truncate(step) for place, step in zip(start, shell.velocity, strict=True))
    if z > projectile.detonation_altitude:
        shell.end(Ending.ALTITUDE)
    elif start[2] < field.ground(start):
        shell.end(Ending.UNDERGROUND)
    elif crossing := ballistic.deck_contact(start, (x, y, z), field):
        shell.last_surface = crossing[0]
        shell.end(Ending.DECK)
    return x, y, z


def obstruction(projectile: Projectile, shot: Shot, before: Point, place: Point, field: Battlefield) -> Ending | None:
    """Cliffs and walls stop a shot however high it flies."""
    target, height = shot.aim.position, place[2] - field.ground(place)
    if projectile.subject_to_cliffs:
        level = _level(place, field)
        if level - _level(before, field) >= CLIFF_LEVELS and level > _level(shot.muzzle, field):
            return Ending.CLIFF
    walled = projectile.subject_to_walls and field.has_wall(place) and cell_of(place) != cell_of(target)
    if walled and field.level(shot.muzzle) <= field.level(target):
        return Ending.WALL_CELL
    if height <= -DEEPEST:
        return Ending.TOO_DEEP
    if projectile.flak_scatter and height < 0 and place[2] < target[2]:
        return Ending.UNDERGROUND
    return Ending.ASHORE if projectile.level and not field.has_water(place) else None


def _level(point: Point, field: Battlefield) -> int:
    return field.level(point) + field.has_bridge(point) * BRIDGE_HEIGHT // LEPTONS_PER_LEVEL
