"""`ricochet-cli`: the editor for scripts and for a mod's own CI. Commands import only what they need."""

import argparse
import errno
import gc
import io
import json
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path, PureWindowsPath
from typing import Any, NoReturn

from editor import __version__
from editor.errors import Refusal
from editor.ini.encoding import ENCODINGS
from editor.mod.census import ObjectId
from editor.mod.disk.folders import GameFolder, absolute
from editor.mod.disk.opening import MAP_SUFFIXES, open_mod
from editor.mod.doubts import doubts
from editor.mod.engines import Engine
from editor.mod.lookup import find_key
from editor.mod.model import Mod, Options
from editor.mod.objects import GameObject
from editor.schema.keys import Key
from editor.schema.kinds import Kind
from editor.schema.spelling import plain_value, spell_value

FOUND_FAULTS = 1
UNUSABLE = 2
_OPTION = re.compile(r"-h|--[a-z]+(=.*)?")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_PROBLEM_FIELDS = ("severity", "code", "file", "line", "section", "key", "message")


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    gc.disable()  # A command builds one mod and ends, so looking for cycles would only cost time.
    try:
        call = _parser().parse_args(argv)
        return call.run(call) or 0
    except (Refusal, OSError) as refusal:
        _tell(str(refusal))
        return UNUSABLE
    finally:
        gc.enable()


def _get(call: argparse.Namespace) -> None:
    obj, key = _find(_open(call, call.path), call, call.key)
    setting = obj.setting(key)
    source = setting.source
    if not key.is_known and not source:
        lacking = f"[{obj.section_name(key.home)}] has no {key.name}, and Ricochet knows no default for it."
        raise Refusal(" ".join([lacking, *doubts(obj, key)]))
    _tell(*obj.mod.origin.faults, *doubts(obj, key))
    if call.json:
        place = {"text": source and source.text, "file": source and source.file, "line": source and source.line}
        _print_json({"value": plain_value(key, setting.value)} | place)
    else:
        origin = f"{source.file}:{source.line}" if source else "default"
        _print_lines([f"{key.name}={spell_value(key, setting.value)}  ({origin})"])


def _set(call: argparse.Namespace) -> None:
    from editor.mod.keeping.turns import turn_at

    with turn_at(GameFolder.of(Path(call.path)).path):
        _edit_and_save(call)


def _edit_and_save(call: argparse.Namespace) -> None:
    from editor.mod.disk.generated import generated_warning
    from editor.mod.editing import hidden_by, set_value
    from editor.mod.keeping.saving import save

    mod = _open(call, call.path, _named_map(call))
    blank = mod.blank(ObjectId(Kind.ART if call.art else Kind.OTHER, call.section))
    obj, key = find_key(mod, call.section, call.key, art=call.art) or (blank, blank.key(call.key))
    file = call.layer and _layer_file(obj, key, call.layer)
    edited = set_value(mod, obj.id, key, call.value, file)
    for name in save(edited, mod):
        path, archive = mod.files[name].path, mod.files[name].archive
        _print_lines([f"Saved {path}" + (f", a loose copy of the one in {archive}" if archive else "")])
        if not (mod.files[name].loose or archive):
            _tell(f"{name} is a new file. The game reads it in place of the whole {name} in its archives.")
        if warning := generated_warning(mod, name):
            _tell(warning)
    if call.value.strip() and (reason := hidden_by(obj, key, file)):
        _tell(f"The game will not see this edit: {reason}")
    elif after := find_key(edited, call.section, call.key, art=call.art):
        _tell(*doubts(*after))


def _check(call: argparse.Namespace) -> int:
    from editor.checks.problem import Severity
    from editor.checks.run import find_problems

    problems = find_problems(_open(call, call.path))
    if call.json:
        _print_json([{field: getattr(problem, field) for field in _PROBLEM_FIELDS} for problem in problems])
    else:
        _print_lines(map(str, problems))
    return FOUND_FAULTS if any(problem.severity in (Severity.CRASH, Severity.ERROR) for problem in problems) else 0


def _diff(call: argparse.Namespace) -> None:
    from editor.mod.compare import as_json, as_lines, differences

    found = differences(_open(call, call.old), _open(call, call.new))
    if call.json:
        _print_json(as_json(found))
    else:
        _print_lines(as_lines(found))


def _simulate(call: argparse.Namespace) -> None:
    from editor.mod.previews.simulate import simulate

    fields, words = simulate(_find(_open(call, call.path), call)[0], call.scene)
    if call.json:
        _print_json(fields)
    else:
        _print_lines([words])


def _open(call: argparse.Namespace, path: str, map_path: Path | None = None) -> Mod:
    mod = open_mod(path, call.engine and Engine(call.engine), Options(map=map_path))
    if call.encoding:
        return mod.with_options(mod.options._replace(encodings=dict.fromkeys(mod.files, call.encoding)))
    return mod


def _find(mod: Mod, call: argparse.Namespace, key: str = "") -> tuple[GameObject, Key]:
    found = find_key(mod, call.section, key, art=call.art)
    if found is None:
        raise Refusal(f"There is no section [{call.section}] in {'art' if call.art else 'rules or art'}.")
    return found


def _named_map(call: argparse.Namespace) -> Path | None:
    """A map is a layer only when it is asked for. Its path starts at the current folder, or else at the mod's."""
    if not (call.layer and call.layer.lower().endswith(MAP_SUFFIXES)):
        return None
    found = GameFolder.of(Path(call.path)).find_included(call.layer, Path.cwd())
    return absolute(call.layer if Path(call.layer).is_absolute() else found or call.layer)


def _layer_file(obj: GameObject, key: Key, name: str) -> str:
    from editor.mod.editing import destination, writable_files

    files = [file for file in writable_files(obj.mod) if destination(obj, key, file)[1].file.name == file]
    tail = PureWindowsPath(name.lower()).as_posix()
    for file in files:
        path = obj.mod.files[file].path
        if absolute(name).resolve() == path.resolve() or path.as_posix().lower().endswith("/" + tail):
            return file
    raise Refusal(f"{name} is not a layer that {key.name} is read from. Choose from {', '.join(files)}.")


def _tell(*messages: str) -> None:
    for message in dict.fromkeys(messages):
        print(f"ricochet-cli: {_CONTROL.sub(' ', ' '.join(message.splitlines()))}", file=sys.stderr)


def _print_lines(lines: Iterable[str]) -> None:
    """A mod's text must not steer the terminal."""
    try:
        print("".join(_CONTROL.sub("\N{REPLACEMENT CHARACTER}", line) + "\n" for line in lines), end="", flush=True)
    except OSError as error:
        sys.stdout = None  # Or Python would try again as it ends.
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # A reader such as `head` has all that it wants.
            raise


def _print_json(data: object) -> None:
    _print_lines([json.dumps(data)])


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message}. See {self.prog} --help.")

    def _parse_optional(self, arg_string: str) -> Any:
        """A value such as `-20,0,60` is no option."""
        return super()._parse_optional(arg_string) if _OPTION.fullmatch(arg_string) else None


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="ricochet-cli", description="Read, edit, check and simulate a Tiberian Sun mod.")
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

    command(_get, "get", "the value that the game reads, and where it comes from", "path", "section", "key")
    setter = command(_set, "set", "make one edit and save it", "path", "section", "key", "value")
    setter.add_argument("--layer", metavar="FILE", help="write to this file, not to the one whose value wins")
    command(_check, "check", "the problems, with status 1 for a crash or an error", "path")
    command(_diff, "diff", "what differs between two mods, object by object", "old", "new")
    simulator = command(_simulate, "simulate", "the preview's outcome in words and figures", "path", "section")
    simulator.add_argument("--scene", metavar="NAME|FILE", help="a built-in scene, or a scene file")
    for each in every:
        unset = argparse.SUPPRESS
        each.add_argument("--engine", type=str.lower, choices=[*map(str, Engine)], default=unset, help="who reads it")
        each.add_argument("--encoding", choices=ENCODINGS, default=unset, help="the encoding of the mod's files")
        each.add_argument("--json", action="store_true", default=unset, help="print JSON")
    return parser


if __name__ == "__main__":
    sys.exit(main())
