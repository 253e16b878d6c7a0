"""What is meant to be built, and is out of every house's reach."""

from collections.abc import Iterator

from editor.checks.context import Context
from editor.checks.finding import Check, Finding
from editor.checks.problem import Severity
from editor.mod.model import GameObject
from editor.tech.unreachable import unreachable_types

UNREACHABLE = Check(
    "unreachable",
    Severity.WARNING,
    "A type is meant to be built, and no house can get there: a cycle, another side's building, or no factory.",
)


def check_reachable(context: Context, unit: GameObject) -> Iterator[Finding]:
    if context.is_whole and (found := context.fact(unreachable_types).get(unit.id)):
        house, obstacles = found
        why = " ".join(obstacle.sentence for obstacle in obstacles)
        key = obstacles[0].key if obstacles[0].object == unit.id else "Prerequisite"
        yield UNREACHABLE.on(
            unit, key, f"No house can build {unit.name} without capturing something. For {house}: {why}"
        )
