"""One step of a projectile that does not home. All of them fall; Arcing changes only the aim."""

import numpy as np

from editor.simulation.debris.parameters import BURIAL_DEPTH
from editor.simulation.integers import LARGEST, distance, truncate
from editor.simulation.projectile.battlefield import Battlefield
from editor.simulation.projectile.parameters import Projectile, Shot
from editor.simulation.projectile.state import Ending, Flying, Surface
from editor.simulation.ramps import slope_rebound
from editor.simulation.scene import Point
from editor.simulation.terrain import OBSTACLE_HEIGHT, UNDER_DECK
from editor.simulation.victims import cell_of

SETTLE_SPEED = 10
SETTLE_HEIGHT = 10
LAST_CONTACT = 3
PROXIMITY = 128


def step(shell: Flying, projectile: Projectile, shot: Shot, field: Battlefield) -> Point:
    """Advance the velocity and return the new position. Only that end point is tested, so thin things are skipped."""
    start = shell.position
    reached, height = fall(shell, projectile.gravity)
    if start[2] > field.ceiling < reached[2]:
        return reached
    if contact := _contact(start, reached, height, field):
        surface, height = contact
        _rebound(shell, projectile.elasticity, field.ramp(reached))
        reached = reached[0], reached[1], truncate(height)
        _count_contact(shell, projectile, surface, _leaves_occupant(start, height, shot, field))
    return run_into_or_settle(shell, reached, field)


def fall(shell: Flying, gravity: float) -> tuple[Point, float]:
    """Advance the velocity, and return the point reached with its height before that is truncated."""
    start, maths = shell.position, shell.arithmetic
    east, south, up = shell.velocity
    up = maths.plus(up, -gravity)
    shell.velocity = east, south, up
    height = maths.plus(start[2], up)
    return (truncate(maths.plus(start[0], east)), truncate(maths.plus(start[1], south)), truncate(height)), height


def run_into_or_settle(shell: Flying, reached: Point, field: Battlefield) -> Point:
    """End the flight if either happens, and return the position, which is the enemy's if it ran into one."""
    start, maths = shell.position, shell.arithmetic
    if not shell.ending and (occupant := field.occupant(reached)) and distance(reached, occupant, maths) < PROXIMITY:
        reached = occupant
        shell.end(Ending.PROXIMITY)
    # The height is that of the old position, and never measured from a deck.
    if shell.speed < SETTLE_SPEED and start[2] - field.ground(start) < SETTLE_HEIGHT:
        shell.end(Ending.SETTLED)
    return reached


def deck_contact(start: Point, reached: Point, field: Battlefield) -> tuple[Surface, int] | None:
    if not (field.has_bridge(start) or field.has_bridge(reached)):
        return None
    deck = field.deck(reached)
    if (start[2] >= deck) == (reached[2] >= deck):
        return None
    return (Surface.DECK, deck) if start[2] >= deck else (Surface.UNDERSIDE, deck - UNDER_DECK)


def _contact(start: Point, reached: Point, height: float, field: Battlefield) -> tuple[Surface, float] | None:
    """The surface touched, and the height at which that leaves the projectile."""
    if crossing := deck_contact(start, reached, field):
        return crossing
    ground = field.ground(reached)
    if height < ground:
        return Surface.GROUND, ground if height > ground - BURIAL_DEPTH else height
    if height - OBSTACLE_HEIGHT < ground and field.has_obstacle(reached):
        return Surface.OBSTACLE, ground
    return None


def _rebound(shell: Flying, elasticity: float, ramp: int) -> None:
    with np.errstate(all="ignore"):
        rebound = slope_rebound(shell.velocity, ramp, elasticity, shell.arithmetic).tolist()
    east, south, up = (part if abs(part) <= LARGEST else truncate(part) for part in rebound)
    shell.velocity = east, south, up


def _leaves_occupant(start: Point, height: float, shot: Shot, field: Battlefield) -> bool:
    """The engine looks for an enemy in the cell being left, not the one being entered."""
    on_deck = field.has_bridge(start) and height >= field.deck(start)
    return cell_of(start) != cell_of(shot.firer) and field.occupant(start, on_deck) is not None


def _count_contact(shell: Flying, projectile: Projectile, surface: Surface, occupied: bool) -> None:
    shell.contacts += 1
    shell.last_surface = surface
    if not projectile.bouncy or occupied:
        shell.struck = True
        shell.end(Ending.OCCUPANT if projectile.bouncy else Ending.IMPACT)
    elif shell.contacts == LAST_CONTACT:
        shell.end(Ending.BOUNCE_LIMIT)
    elif not shell.ending:
        shell.bounces += ((shell.frame, surface),)
