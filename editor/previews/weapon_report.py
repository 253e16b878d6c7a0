"""What `ricochet-cli simulate` says about a weapon."""

import json

from editor.mod.model import GameObject
from editor.parameters.faults import crash_of
from editor.parameters.shot import shooting_of
from editor.parameters.weapon import carriers, firer_of, weapon_of
from editor.previews.railgun_outcome import RailOutcome, rail_shooting_of
from editor.previews.replay import Json, flight_events, replay
from editor.previews.shot_outcome import ShotOutcome, shots
from editor.previews.words import duration
from editor.schema.kinds import Kind
from editor.simulation.balance import damage_by_armor, damage_per_second, frames_per_shot
from editor.simulation.reload import Firer
from editor.simulation.scene import Scene
from editor.units import ARMOURS, LEPTONS_PER_CELL


def simulate_weapon(obj: GameObject, scene: Scene) -> tuple[Json, str]:
    """The fields for --json, and the same in words, for a weapon or a projectile that no weapon fires."""
    if scene.launch is not None:
        fields = replay(obj, scene)
        return fields, "\n".join(f"{name}: {json.dumps(value)}" for name, value in fields.items())
    is_weapon, frames_per_second = obj.kind is Kind.WEAPON, obj.mod.profile.game_speeds.usual_rate
    fields, lines = _balance(obj, frames_per_second) if is_weapon else ({}, [])
    if is_weapon and obj["Projectile"] is None:
        return fields | {"notice": crash_of(obj)}, "\n".join([crash_of(obj), *lines])
    outcome: RailOutcome | ShotOutcome
    if is_weapon and obj["IsRailgun"]:
        outcome = RailOutcome(rail_shooting_of(obj), scene)
        fields |= {"flight": _flight(outcome.shot), "beam": _beam(outcome) if outcome.is_fired else None}
    else:
        outcome = next(shots(shooting_of(obj), scene))
        fields |= {"flight": _flight(outcome)}
    sentence = outcome.sentence(frames_per_second)
    fields |= {"outcome": sentence, "notice": outcome.notice or None}
    return fields, "\n".join(filter(None, [outcome.notice, sentence, *lines]))


def _balance(obj: GameObject, frames_per_second: int) -> tuple[Json, list[str]]:
    """The headline figures are a plain vehicle's; each unit that has the weapon follows."""
    weapon = weapon_of(obj)
    damage, frames = damage_by_armor(weapon), frames_per_shot(weapon, Firer())
    rates = [damage_per_second(weapon, Firer(), armor, frames_per_second) for armor in ARMOURS]
    by_firer = {unit.name: frames_per_shot(weapon, firer_of(unit, obj)) for unit in carriers(obj)}
    fields: Json = {
        "damage": None if None in damage else list(damage),
        "frames_per_shot": frames,
        "frames_per_shot_by_firer": by_firer,
        "damage_per_second": None if None in rates else rates,
        "frames_per_second": frames_per_second,
    }
    lines = []
    if None not in damage:
        lines.append("A direct shot: " + ", ".join(map("{} {:,}".format, ARMOURS, damage)) + ".")
    if frames is not None:
        lines.append(f"From a vehicle: a shot every {duration(frames, frames_per_second)}.")
    if None not in rates:
        lines.append("Damage a second: " + ", ".join(map("{} {:,.1f}".format, ARMOURS, rates)) + ".")
    return fields, lines


def _flight(shot: ShotOutcome) -> Json:
    return {
        "frames": shot.flight.frames,
        "cells": shot.reach / LEPTONS_PER_CELL,
        "end": list(shot.flight.end),
        "events": flight_events(shot.flight),
        "holds_fire": shot.volley.objection,
        "victims": [{"unit": index, "damage": damage} for index, damage in sorted(shot.damages.items())],
    }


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
