"""The commands, with their arguments and options."""

import argparse
import re
from typing import Any, NoReturn

from editor import __version__
from editor.cli.duel import RANKS, run_duel
from editor.cli.objects import run_clone, run_delete, run_rename
from editor.cli.reading import run_check, run_diff, run_get, run_simulate
from editor.cli.setting import run_set
from editor.cli.tech import run_tech
from editor.errors import Refusal
from editor.games.detection import ENGINES
from editor.ini.encoding import ENCODINGS
from editor.schema.kinds import Kind

_OPTION = re.compile(r"-h|--[a-z][a-z-]*(=.*)?")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message}. See {self.prog} --help.")

    def _parse_optional(self, arg_string: str) -> Any:
        """A value such as `-20,0,60` is no option."""
        return super()._parse_optional(arg_string) if _OPTION.fullmatch(arg_string) else None


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="ricochet-cli", description="Read, edit, check and simulate a mod's rules and art.")
    parser.add_argument("--version", action="version", version=f"Ricochet {__version__}")
    parser.set_defaults(engine=None, json=False, encoding=None)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    every = [parser]

    def command(run: object, name: str, summary: str, *arguments: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.set_defaults(run=run)
        every.append(added)
        for argument in arguments:
            added.add_argument(argument, metavar=argument.upper())
        if "section" in arguments:
            added.add_argument("--art", action="store_true", help="take the art section where rules have one too")
        return added

    command(run_get, "get", "the value that the game reads, and where it comes from", "path", "section", "key")
    setter = command(run_set, "set", "make one edit and save it", "path", "section", "key", "value")
    setter.add_argument("--layer", metavar="FILE", help="write to this file, not to the one whose value wins")
    command(run_check, "check", "the problems, with status 1 for a crash or an error", "path")
    command(run_diff, "diff", "what differs between two mods, object by object", "old", "new")
    simulator = command(run_simulate, "simulate", "the preview's outcome in words and figures", "path", "section")
    simulator.add_argument("--scene", metavar="NAME|FILE", help="a built-in scene, or a scene file")
    fight = command(run_duel, "duel", "who wins when two units fire at each other", "path", "a", "b")
    for side in "ab":
        about = f"the rank of {side.upper()}"
        fight.add_argument(f"--rank-{side}", type=str.lower, choices=RANKS, default=RANKS[0], help=about)
    tech = command(run_tech, "tech", "whether and how a house can build something", "path")
    tech.add_argument("id", metavar="ID", nargs="?", help="without one, every unit and building")
    tech.add_argument("--house", required=True, help="the ID of the house, such as GDI")
    for operation in (
        command(run_rename, "rename", "give an object a new ID, in every line that names it", "path", "old", "new"),
        command(run_clone, "clone", "copy an object under a new ID", "path", "id", "new"),
        command(run_delete, "delete", "take an object out, and out of every line that names it", "path", "id"),
    ):
        operation.add_argument("--dry-run", action="store_true", help="say what would change, and save nothing")
        operation.add_argument("--force", action="store_true", help="go on even if the game would crash afterwards")
        kinds, about = [*map(str, Kind)], "which of the objects that share the ID, such as weapon or anim"
        operation.add_argument("--kind", type=str.lower, choices=kinds, metavar="KIND", help=about)
    for each in every:
        unset = argparse.SUPPRESS
        each.add_argument("--engine", type=str.lower, choices=ENGINES, default=unset, help="who reads it")
        each.add_argument("--encoding", choices=ENCODINGS, default=unset, help="the encoding of the mod's files")
        each.add_argument("--json", action="store_true", default=unset, help="print JSON")
    return parser
