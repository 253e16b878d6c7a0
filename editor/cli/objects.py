"""The commands `rename`, `clone` and `delete`, which do what the window's dialogs do with their defaults."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING

from editor.cli.files import open_for, print_saved, refuse_missing_files, save_changes, sole_access
from editor.cli.printing import print_json, print_lines
from editor.errors import Refusal
from editor.mod.model import Mod
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind

if TYPE_CHECKING:
    from editor.operations.outcome import Outcome


def run_rename(call: argparse.Namespace) -> None:
    from editor.operations.renaming import rename

    _run(call, call.old, lambda mod, object_id: rename(mod, object_id, call.new.strip()))


def run_clone(call: argparse.Namespace) -> None:
    from editor.operations.cloning import clone

    _run(call, call.id, lambda mod, object_id: clone(mod, object_id, call.new.strip()))


def run_delete(call: argparse.Namespace) -> None:
    from editor.operations.deleting import delete

    _run(call, call.id, delete)


def _run(call: argparse.Namespace, name: str, operation: Callable[[Mod, ObjectId], Outcome]) -> None:
    from editor.operations.other_maps import broken_maps, with_mended_maps
    from editor.storage.other_files import with_other_files

    with sole_access(call.path):
        mod = open_for(call, call.path)
        outcome = operation(mod, _find(mod, name, call.kind and Kind(call.kind)))
        refuse_missing_files(outcome.mod, mod)
        if outcome.crashes and not call.force:
            raise Refusal(f"{' '.join(outcome.crashes)} Nothing was saved. Pass --force to go on all the same.")
        maps = broken_maps(mod, outcome)
        mendable = [each for each in maps if each.can_be_mended]
        mod = with_other_files(mod, [each.path for each in mendable])
        outcome = outcome._replace(
            mod=with_mended_maps(mod, outcome.mod, mendable),
            summary=(*outcome.summary, *(f"Mends {each.name}. {' '.join(each.mends)}" for each in mendable)),
            warnings=(*outcome.warnings, *(f"{each.name}: {text}" for each in maps for text in each.remains)),
        )
        saved = [] if call.dry_run else save_changes(outcome.mod, mod)
    left = [str(line) for line in outcome.left_alone]
    if call.json:
        said = {"summary": outcome.summary, "warnings": outcome.warnings, "crashes": outcome.crashes}
        print_json(said | {"left_alone": left, "saved": saved})
        return
    groups = {"Crash: ": outcome.crashes, "Warning: ": outcome.warnings, "": outcome.summary, "Left alone: ": left}
    print_lines(lead + text for lead, texts in groups.items() for text in texts)
    print_saved(mod, saved)


def _find(mod: Mod, name: str, kind: Kind | None) -> ObjectId:
    """A type comes before a sound or a section that the game never reads. Letter case tells two types apart."""
    found = [obj for one in ([kind] if kind else Kind) if (obj := mod.object(one, name))]
    found = [obj for obj in found if not obj.stray] or [obj for obj in found if obj.kind is not Kind.ART] or found
    found = [obj for obj in found if obj.name == name] or found
    found = [obj for obj in found if not obj.kind.has_own_ini] or found
    if not found:
        raise Refusal(f"There is no {kind.label if kind else 'object'} {name}.")
    if found[1:]:
        choices = " or ".join(f"--kind {obj.kind}" for obj in found)
        raise Refusal(f"Several objects have the ID {name}. Choose one with {choices}.")
    return found[0].id
