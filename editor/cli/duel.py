"""The command `duel`: two units fire at each other until one dies."""

import argparse

from editor.cli.files import open_for
from editor.cli.printing import print_json, print_lines, tell
from editor.errors import Refusal
from editor.mod.model import GameObject, Mod
from editor.schema.kinds import TECHNOS

RANKS = ("rookie", "veteran", "elite")


def run_duel(call: argparse.Namespace) -> None:
    # These import numpy, which the other commands start without.
    from editor.parameters.fighter import fighter_of
    from editor.simulation.combat.duel import duel
    from editor.simulation.combat.fighter import Rank
    from editor.simulation.combat.words import LEFT_OUT, doubt_words, outcome_words, setting_words

    mod = open_for(call, call.path)
    first, second = _find(mod, call.a), _find(mod, call.b)
    result = duel(fighter_of(first, Rank(call.rank_a)), fighter_of(second, Rank(call.rank_b)))
    if isinstance(result, str):
        raise Refusal(f"This duel has no result. {result}")
    names = first.name, second.name
    outcome = outcome_words(result, names, mod.profile.game_speeds.usual_rate)
    if call.json:
        tell(*filter(None, (outcome if result.too_close else "", doubt_words(result))))
        winner = None if result.winner is None else names[result.winner]
        health = None if result.frame is None else max(result.health)
        print_json({"winner": winner, "frame": result.frame, "health": health})
        return
    last_frame = "" if result.frame is None else f"It ends in frame {result.frame:,}."
    print_lines(filter(None, (outcome, last_frame, setting_words(result, names), doubt_words(result), LEFT_OUT)))


def _find(mod: Mod, name: str) -> GameObject:
    unit = mod.type(TECHNOS, name) or next(filter(None, (mod.object(kind, name) for kind in TECHNOS)), None)
    if unit is None:
        raise Refusal(f"There is no unit or building {name}.")
    return unit
