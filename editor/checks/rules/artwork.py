"""Pictures and models that the game will not find. Only a mod inside a game folder can tell."""

from collections.abc import Iterator

from editor.artwork.missing import missing_art
from editor.checks.context import Context
from editor.checks.finding import Check, Finding
from editor.checks.problem import Severity
from editor.mod.model import GameObject
from editor.schema.kinds import Kind

MISSING_ART = Check("missing-art", Severity.WARNING, "An SHP, VXL or HVA file is missing. A note if nothing uses it.")


def check_artwork(context: Context, obj: GameObject) -> Iterator[Finding]:
    for missing in missing_art(obj):
        matters = obj.kind is not Kind.TERRAIN and context.is_used(obj)
        yield MISSING_ART.on(obj, missing.key, missing.message, severity=None if matters else Severity.NOTE)
