"""The commands that change nothing: `get`, `check`, `diff` and `simulate`."""

import argparse

from editor.cli.files import open_for
from editor.cli.printing import print_json, print_lines, tell
from editor.errors import Refusal
from editor.mod.lookup import find_key
from editor.mod.model import GameObject, Mod
from editor.schema.formatting import plain_value, spell_value
from editor.schema.keys import Key

FOUND_FAULTS = 1
_PROBLEM_FIELDS = ("severity", "code", "file", "line", "section", "key", "message")


def run_get(call: argparse.Namespace) -> None:
    from editor.checks.single_key import remarks

    obj, key = _find(open_for(call, call.path), call, call.key)
    setting = obj.setting(key)
    source = setting.source
    if not key.is_known and not source:
        lacking = f"[{obj.section_name(key.home)}] has no {key.name}, and Ricochet knows no default for it."
        raise Refusal(" ".join([lacking, *remarks(obj, key)]))
    tell(*remarks(obj, key))
    if call.json:
        place = {"text": source and source.text, "file": source and source.file, "line": source and source.line}
        print_json({"value": plain_value(key, setting.value)} | place)
    else:
        origin = f"{source.file}:{source.line}" if source else "default"
        print_lines([f"{key.name}={spell_value(key, setting.value)}  ({origin})"])


def run_check(call: argparse.Namespace) -> int:
    from editor.checks.problem import Severity
    from editor.checks.run import find_problems

    problems = find_problems(open_for(call, call.path))
    if call.json:
        print_json([{field: getattr(problem, field) for field in _PROBLEM_FIELDS} for problem in problems])
    else:
        print_lines(map(str, problems))
    return FOUND_FAULTS if any(problem.severity in (Severity.CRASH, Severity.ERROR) for problem in problems) else 0


def run_diff(call: argparse.Namespace) -> None:
    from editor.compare.changes import differences
    from editor.compare.renames import with_renames
    from editor.compare.reports import as_json, as_lines

    old, new = open_for(call, call.old), open_for(call, call.new)
    found = differences(old, new)
    if call.json:
        print_json(as_json(found))
    else:
        print_lines(as_lines(with_renames(old, new, found)))


def run_simulate(call: argparse.Namespace) -> None:
    from editor.previews.simulate import simulate

    fields, words = simulate(_find(open_for(call, call.path), call)[0], call.scene)
    if call.json:
        print_json(fields)
    else:
        print_lines([words])


def _find(mod: Mod, call: argparse.Namespace, key: str = "") -> tuple[GameObject, Key]:
    found = find_key(mod, call.section, key, art=call.art)
    if found is None:
        raise Refusal(f"There is no section [{call.section}] in {'art' if call.art else 'rules or art'}.")
    return found
