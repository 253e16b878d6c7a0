"""Replays the one case in a scene file's `launch`, whose random draws are all given, and reports it as a trace does."""

import math
from itertools import islice

import numpy as np

from editor.errors import Refusal
from editor.mod.model import GameObject
from editor.parameters.shot import shooting_of
from editor.parameters.trails import spiral_of
from editor.parameters.weapon import reload_of
from editor.previews.launch_fields import Fields
from editor.previews.railgun_outcome import railgun_of
from editor.schema.kinds import Kind
from editor.schema.numbers import read_float
from editor.simulation.projectile.battlefield import Battlefield
from editor.simulation.projectile.flight import Flight, fly
from editor.simulation.projectile.parameters import Aim, AimKind, Shot
from editor.simulation.railgun.beam import shoot
from editor.simulation.railgun.spiral import EXTRA_LIVES
from editor.simulation.railgun.trail import Dice, Trail
from editor.simulation.reload import DRAWS, Firer, FirerKind, delay
from editor.simulation.scene import BYSTANDER_KINDS, MAX_FOUNDATION, Layer, Scene, Unit
from editor.simulation.terrain import MAP_CELLS, Terrain
from editor.simulation.victims import cell_centre

FRAME_LIMIT = 10_000
MOST_PARTICLES = 10_000
SNAPSHOT_TURNS = 100
FEWEST_SHOTS, MOST_SHOTS = 6, 1000
LAYERS: tuple[Layer, ...] = ("ground", "deck", "air")

Json = dict[str, object]


def replay(obj: GameObject, scene: Scene) -> Json:
    """The fields that `launch` has tell which kind of case it is."""
    launch = Fields(scene.launch or {}, "launch")
    if "position" in launch:
        return _projectile(obj, scene.terrain, launch)
    if obj.kind is Kind.WEAPON and "end" in launch:
        return _spiral(obj, launch)
    if obj.kind is Kind.WEAPON and "muzzle" in launch:
        return _railgun(obj, scene.terrain, launch)
    if obj.kind is Kind.WEAPON and any(name in launch for name in ("draw", "structure", "ammo", "house_rof")):
        return _reload(obj, launch)
    raise Refusal('"launch" needs "position" for a flight, "muzzle" for a beam or a trail, or "draw" for reloading.')


def _projectile(obj: GameObject, terrain: Terrain, launch: Fields) -> Json:
    muzzle, target = launch.point("position"), launch.point("target")
    kind = launch.word("target_kind", ("point", "unit", "aircraft"), "point")
    scatter = launch.inner("scatter") if "scatter" in launch else None
    course = launch.vector("target_velocity") if "target_velocity" in launch else (0, 0, 0)
    shot = Shot(
        muzzle,
        muzzle,
        Aim(target, AimKind.AIRCRAFT if kind == "aircraft" else AimKind.GROUND, velocity=course),
        velocity=launch.vector("velocity") if "velocity" in launch else None,
        scatter=(scatter.whole("distance"), scatter.number("angle")) if scatter else None,
        heading=launch.whole("heading") if "heading" in launch else None,
        clock=launch.whole("clock", 0),
        serial=launch.whole("serial", 0),
    )
    field = Battlefield(terrain, [Unit("vehicle", target)] if kind == "unit" and not shot.aim.moves else [])
    flight = fly(shooting_of(obj).projectile, shot, field, FRAME_LIMIT)
    result: Json = {"frames": flight.positions[1:].tolist(), "events": flight_events(flight)}
    if flight.launch_velocity and not shot.velocity:
        result["launch_velocity"] = [round(part, 4) + 0.0 for part in flight.launch_velocity]
    return result


def flight_events(flight: Flight) -> list[Json]:
    events: list[Json] = [{"frame": frame, "type": "bounce", "surface": str(face)} for frame, face in flight.bounces]
    if flight.blast is None:
        return [*events, {"frame": flight.frames, "type": str(flight.ending)}]
    last = {"frame": flight.frames, "type": "detonate", "reason": str(flight.ending), "position": list(flight.blast)}
    return [*events, last]


def _railgun(weapon: GameObject, terrain: Terrain, launch: Fields) -> Json:
    objects = {entry.text("id"): entry for entry in launch.entries("objects")}
    objects.pop(launch.text("firer", ""), None)
    target, armours = launch.inner("target"), weapon.mod.catalogue.enums["Armor"].words
    if "cell" in target:
        target_id, aimed = "", Unit("ground", cell_centre(terrain, target.pair("cell", 0, MAP_CELLS - 1)))
        objects[target_id] = Fields({}, "")
    else:
        target_id = target.word("object", tuple(objects))
        aimed = _unit(objects[target_id], terrain, armours)
    ids = sorted(objects, key=lambda name: name != target_id)
    units = [aimed, *(_unit(objects[name], terrain, armours) for name in ids[1:])]
    layers: list[Layer] = [objects[name].word("layer", LAYERS, "ground") for name in ids]
    railgun, spiral = railgun_of(weapon), spiral_of(weapon)
    beam = shoot(railgun, terrain, launch.point("muzzle"), units, layers)
    victims = sorted((ids[fate.index], fate.damage) for fate in beam.fates if fate.verdict.is_hit)
    collapses = launch.whole("cliff_roll", 0) < railgun.collapse_chance
    return {
        "aim": list(beam.aim),
        "end": list(beam.end),
        "cut": beam.cut,
        "cells": [list(cell) for cell in beam.cells],
        "victims": [{"id": name, "damage": damage} for name, damage in victims],
        "collapsed": list(beam.cliff) if beam.cliff and collapses else None,
        "particles": spiral.count_between(beam.muzzle, beam.end) if spiral else 0,
    }


def _unit(entry: Fields, terrain: Terrain, armours: tuple[str, ...]) -> Unit:
    kind = entry.word("kind", BYSTANDER_KINDS)
    armor = entry.word("armor", armours, "none")
    if kind != "structure":
        return Unit(kind, entry.point("position"), armor, prone=entry.flag("prone"))
    foundation = entry.inner("foundation")
    corner = cell_centre(terrain, foundation.pair("cell", 0, MAP_CELLS - 1))
    return Unit(kind, corner, armor, foundation.pair("size", 1, MAX_FOUNDATION))


def _spiral(weapon: GameObject, launch: Fields) -> Json:
    """A snapshot of each of `turns`, or by default of every turn up to SNAPSHOT_TURNS."""
    spiral = spiral_of(weapon)
    if spiral is None:
        raise Refusal(f"{weapon.name} has no spiral: its particle system and particle both need BehavesLike=Railgun.")
    dice = Dice.fixed(launch.number("uniform", 0.5, 0, 1), launch.whole("extra_life", 0, 0, EXTRA_LIVES - 1))
    trail = Trail(spiral, launch.point("muzzle"), launch.point("end"), dice, MOST_PARTICLES)
    if trail.count > MOST_PARTICLES:
        raise Refusal(f"The trail has {trail.count:,} particles; a replay lists {MOST_PARTICLES:,} at most.")
    turns = launch.wholes("turns", 1, SNAPSHOT_TURNS) if "turns" in launch else range(1, SNAPSHOT_TURNS + 1)
    snapshots = [
        {"turn": turn, "color": colours[0].tolist(), "positions": positions.astype(np.int64).tolist()}
        for turn, (positions, colours) in enumerate(islice(trail.age(), SNAPSHOT_TURNS), 1)
        if turn in turns
    ]
    return {"snapshots": snapshots, "particles": trail.count, "turns": trail.turns}


def _reload(weapon: GameObject, launch: Fields) -> Json:
    """`shots` delays. By default one whole cycle of bursts and salvos, and the first shot of the next."""
    house_rof = read_float(launch.text("house_rof", "1"))
    firer = Firer(
        FirerKind.STRUCTURE if launch.flag("structure") else FirerKind.VEHICLE,
        launch.whole("ammo", -1),
        1.0 if house_rof is None else house_rof,
        weapon.mod.settings("General")["VeteranROF"] if launch.flag("veteran") else None,
    )
    reload, draw = reload_of(weapon), launch.whole("draw", 0, DRAWS[0], DRAWS[-1])
    cycle = min(max(math.lcm(firer.salvo, reload.burst) + 1, FEWEST_SHOTS), MOST_SHOTS)
    shots = launch.whole("shots", cycle, 1, MOST_SHOTS)
    return {"delays": [delay(reload, firer, shot, draw) for shot in range(1, shots + 1)]}
