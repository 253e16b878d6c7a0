"""Who wins when both sides spend the same. It is an estimate, by Lanchester's square law."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from editor.cancellation import Checkpoint
from editor.simulation.combat.attack import frames_to_kill
from editor.simulation.combat.duel import Arena
from editor.simulation.combat.fighter import Fighter

EVEN = 1.1  # Within this factor, neither side is said to win.
INSTEAD = "Compare health, Cost and damage a second instead, in the Overview or the Table."


class Rival(NamedTuple):
    fighter: Fighter
    worth: float


class Standing(NamedTuple):
    """The clearest result comes first in each list. Those that cannot shoot back, or be shot at, come last."""

    beats: list[Rival]
    loses_to: list[Rival]
    unknown: list[Fighter]  # Those whose fight has no estimate.


def worth(first: Fighter, second: Fighter, arena: Arena | None = None) -> float | str:
    """How many credits of the second fighter one credit of the first is a match for, or why that is not known.

    All are in range and aim at one enemy at a time, so an army's strength grows with the square of its number.
    """
    attacks = (arena or Arena()).attacks(first, second)
    if isinstance(attacks, str):
        return attacks
    if free := next((fighter for fighter in (first, second) if fighter.cost <= 0), None):
        return f"{free.name} has no Cost."
    if not any(attacks):
        return "Neither can hurt the other."
    return math.sqrt(frames_to_kill(attacks[1], first) / frames_to_kill(attacks[0], second)) * second.cost / first.cost


def standing(fighter: Fighter, others: Iterable[Fighter], checkpoint: Checkpoint = lambda: None) -> Standing:
    """Whom a fighter beats and loses to for equal credits."""
    arena, rivals, unknown = Arena(), [], []
    for other in (other for other in others if other.name != fighter.name):
        checkpoint()
        if not isinstance(ratio := worth(fighter, other, arena), str):
            rivals.append(Rival(other, ratio))
        elif isinstance(arena.attacks(fighter, other), str):
            unknown.append(other)
    return Standing(
        sorted((one for one in rivals if one.worth > EVEN), key=lambda one: (one.worth == math.inf, -one.worth)),
        sorted((one for one in rivals if one.worth < 1 / EVEN), key=lambda one: (one.worth == 0, one.worth)),
        unknown,
    )
