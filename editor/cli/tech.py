"""The command `tech`: whether and how a house can build something."""

import argparse
from collections.abc import Iterator

from editor.cli.files import open_for
from editor.cli.printing import print_json, print_lines, tell
from editor.errors import Refusal
from editor.mod.lookup import find_key
from editor.mod.model import GameObject, Mod
from editor.schema.kinds import TECHNOS, Kind
from editor.tech.figures import build_frames, price
from editor.tech.model import Tech, tech_of
from editor.tech.words import gift_sentence, how_got, remarks, title_of, way_sentence
from editor.wording import counted, listing


def run_tech(call: argparse.Namespace) -> None:
    mod = open_for(call, call.path)
    tech, found = tech_of(mod), mod.type((Kind.HOUSE,), call.house)
    if found is None:
        raise Refusal(f"There is no house {call.house}. The mod has {listing(tech.houses) or 'none'}.")
    house = found.name
    objects = [_find(mod, call.id)] if call.id else [obj for kind in TECHNOS for obj in mod.objects(kind)]
    if call.json:
        answers: dict[str, object] = {}
        for obj in objects:
            answers.setdefault(obj.name, as_json(tech, obj, house))
        print_json(answers[objects[0].name] if call.id else answers)
    elif call.id:
        print_lines(filter(None, [*_in_full(tech, objects[0], house), gift_sentence(tech, objects[0].id, house)]))
    else:
        print_lines(_in_brief(tech, obj, house) for obj in objects)


def as_json(tech: Tech, obj: GameObject, house: str) -> dict[str, object]:
    """`needs` is there only if one way is known to be the cheapest."""
    way, obstacles = tech.verdict(obj.id, house)
    answer: dict[str, object] = {"buildable": way is not None, "reason": obstacles[0].gate if obstacles else None}
    if way and not way.is_cheapest:
        tell(f"The search for the cheapest way to {obj.name} stopped short.")
    elif way and not way.has_equal:
        answer["needs"] = sorted(one.name for one in way.buildings if one != obj.id)
    return answer | {"frames": build_frames(obj, house) if obj.id in tech.trees.needs.types else None}


def _find(mod: Mod, name: str) -> GameObject:
    if obj := mod.type(TECHNOS, name):
        return mod.object(obj.kind, name) or obj
    if found := find_key(mod, name):
        return found[0]
    raise Refusal(f"There is no object {name}.")


def _in_brief(tech: Tech, obj: GameObject, house: str) -> str:
    way, obstacles = tech.verdict(obj.id, house)
    if way is None:
        return f"{obj.name}: no. {obstacles[0].sentence}"
    return " ".join([f"{obj.name}: yes.", way_sentence(tech.mod, way), *remarks(tech, obj.id, way)])


def _in_full(tech: Tech, obj: GameObject, house: str) -> Iterator[str]:
    way, obstacles = tech.verdict(obj.id, house)
    if way is None:
        yield f"{house} cannot build {obj.name}."
        for obstacle in obstacles:
            at_fault = tech.mod.get(obstacle.object)
            line = at_fault.written(obstacle.key) if at_fault and obstacle.key else None
            yield f"  {obstacle.sentence}" + (f"  ({line.file}:{line.line})" if line else "")
        return
    frames = counted(build_frames(obj, house), "frame")
    yield f"{house} can build {obj.name} for {counted(price(obj, house), 'credit')}, in {frames}."
    yield f"The way to it costs {counted(way.cost, 'credit')}:"
    yield from (f"  {step.object.name}  {title_of(tech.mod, step.object)}  ({how_got(step)})" for step in way.steps)
    yield from remarks(tech, obj.id, way)
