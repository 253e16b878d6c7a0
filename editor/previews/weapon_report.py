"""What `ricochet-cli simulate` says about a weapon."""

import json
from collections.abc import Sequence

from editor.mod.model import GameObject
from editor.parameters.faults import crash_of
from editor.parameters.firer import carriers, firer_of
from editor.parameters.weapon import weapon_of
from editor.previews.railgun_outcome import RailOutcome
from editor.previews.replay import Json, flight_events, replay
from editor.previews.shot_outcome import ShotOutcome
from editor.previews.words import duration
from editor.schema.kinds import Kind
from editor.simulation.balance import damage_by_armor, damage_per_second, frames_per_shot
from editor.simulation.reload import Firer
from editor.simulation.scene import Scene
from editor.units import LEPTONS_PER_CELL


def replay_or_figures(obj: GameObject, scene: Scene, carrier: GameObject | None = None) -> tuple[Json, str]:
    """The replay of the scene's own launch, or else a weapon's figures. The preview adds the shot itself."""
    if scene.launch is not None:
        fields = replay(obj, scene)
        return fields, "\n".join(f"{name}: {json.dumps(value)}" for name, value in fields.items())
    is_weapon, frames_per_second = obj.kind is Kind.WEAPON, obj.mod.profile.game_speeds.usual_rate
    fields, lines = _balance(obj, carrier, frames_per_second) if is_weapon else ({}, [])
    if is_weapon and obj["Projectile"] is None:
        return fields | {"notice": crash_of(obj)}, "\n".join([crash_of(obj), *lines])
    return fields, "\n".join(lines)


def _balance(obj: GameObject, carrier: GameObject | None, frames_per_second: float) -> tuple[Json, list[str]]:
    """The headline figures are the carrier's, or else a plain vehicle's. Each unit that has the weapon follows."""
    name, firer = (carrier.name, firer_of(carrier, obj)) if carrier else ("a vehicle", Firer())
    weapon, armours = weapon_of(obj), obj.mod.catalogue.enums["Armor"].words
    damage, frames = damage_by_armor(weapon, armours), frames_per_shot(weapon, firer)
    rates = [damage_per_second(weapon, firer, armor, frames_per_second) for armor in armours]
    known_damage, known_rates = _by_armour(armours, damage, ","), _by_armour(armours, rates, ",.1f")
    by_firer = {unit.name: frames_per_shot(weapon, firer_of(unit, obj)) for unit in carriers(obj)}
    fields: Json = {
        "damage": list(damage) if known_damage else None,
        "armours": list(armours),
        "frames_per_shot": frames,
        "frames_per_shot_by_firer": by_firer,
        "damage_per_second": rates if known_rates else None,
        "frames_per_second": frames_per_second,
    }
    lines = []
    if known_damage:
        lines.append(f"{'An average stream at full range' if weapon.flames else 'A direct shot'}: {known_damage}.")
    if frames is not None:
        lines.append(f"From {name}: a shot every {duration(frames, frames_per_second)}.")
    if known_rates:
        lines.append(f"Damage a second: {known_rates}.")
    return fields, lines


def _by_armour(armours: Sequence[str], figures: Sequence[float | None], style: str) -> str:
    return ", ".join(
        f"{name} {figure:{style}}" for name, figure in zip(armours, figures, strict=True) if figure is not None
    )


def flight_fields(shot: ShotOutcome) -> Json:
    return {
        "frames": shot.flight.frames,
        "cells": shot.reach / LEPTONS_PER_CELL,
        "end": list(shot.flight.end),
        "events": flight_events(shot.flight),
        "holds_fire": shot.volley.objection,
        "approximate": shot.shooting.projectile.later_rules,
        "victims": [{"unit": index, "damage": damage} for index, damage in sorted(shot.damages.items())],
    }


def railgun_fields(outcome: RailOutcome) -> Json:
    return {"flight": flight_fields(outcome.shot), "beam": _beam(outcome) if outcome.is_fired else None}


def _beam(outcome: RailOutcome) -> Json:
    beam = outcome.beam
    return {
        "end": list(beam.end),
        "cut": beam.cut,
        "cells": [list(cell) for cell in beam.cells],
        "units": [
            {"unit": fate.index, "hit": fate.verdict.is_hit, "reason": fate.verdict, "damage": fate.damage}
            for fate in beam.fates
        ],
        "collapse_chance": outcome.collapse_chance,
        "particles": outcome.particles,
    }
