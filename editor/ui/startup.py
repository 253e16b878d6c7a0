"""What the window opens on: the last mod or the sample, and the object that is selected first."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from editor.errors import Refusal
from editor.folders import SAMPLE_MOD
from editor.mod.model import GameObject, Mod
from editor.mod.records import ObjectId
from editor.previews.registry import preview_class
from editor.schema.kinds import Kind
from editor.storage.game_folder import GameFolder
from editor.storage.opening import open_mod
from editor.storage.rules_candidates import SeveralRules, rules_candidates
from editor.ui import preferences

_PREVIEWED_KINDS = (Kind.VOXEL_ANIM, Kind.WEAPON, Kind.ANIM, Kind.PROJECTILE)


def open_as_remembered(path: Path, *, may_ask: bool = True) -> Mod:
    """Open a mod as the user last chose to read it. Raises SeveralRules if they have yet to choose its rules file."""
    folder = GameFolder.of(path)
    options = preferences.recall_options(folder.path)
    is_open_question = may_ask and os.path.isdir(path) and not (options.rules or options.engine)  # noqa: PTH112
    if is_open_question and len(names := rules_candidates(folder)) > 1:
        raise SeveralRules(folder.path, names)
    return open_mod(path, options=options)


def starting_mod(path: Path | None) -> tuple[Mod, bool]:
    """The mod to start on, and whether `path` had to be passed over."""
    for wanted in [path] if path else preferences.recent_paths()[:1]:
        with suppress(Refusal):
            return open_as_remembered(wanted, may_ask=path is not None), False
    return open_mod(SAMPLE_MOD), path is not None


def first_selection(mod: Mod) -> ObjectId | None:
    """Where the user left off, or else a unit to build. Rules with no BaseUnit, as the samples, open on a flight."""
    remembered = preferences.recall_for(mod.folder, "selection", ())
    last = [obj for kind in Kind if kind in remembered[:1] and (obj := mod.object(kind, remembered[-1]))]
    bouncing = (obj for obj in mod.objects(Kind.VOXEL_ANIM) if obj["Elasticity"] > 0 and not obj["IsMeteor"])
    others = (obj for listing in (mod.objects, mod.strays) for kind in _PREVIEWED_KINDS for obj in listing(kind))
    previewed = (obj for obj in chain(last, bouncing, others) if obj.has_section and preview_class(obj))
    anything = (obj for kind in Kind for obj in (*mod.objects(kind), *mod.strays(kind)) if obj.has_section)
    preferred = chain(last, _armed_units(mod)) if mod.settings("General").text("BaseUnit") else ()
    return next((obj.id for obj in chain(preferred, previewed, last, anything)), None)


def _armed_units(mod: Mod) -> Iterator[GameObject]:
    """Those that are meant to be built and to fight."""
    from editor.parameters.fighter import opponents

    yield from (unit for unit in opponents(mod) if not (unit["Harvester"] or unit["DeploysInto"]))
