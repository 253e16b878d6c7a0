"""What holds for every operation and fix, on generated mods and on real ones. `RICOCHET_SAMPLES` tries more."""

import os
import random
import re
from functools import lru_cache

import pytest

from editor import wording
from editor.checks.fix_outcome import fix_outcome
from editor.checks.run import find_problems
from editor.errors import Refusal
from editor.games.file_roles import RULES_ROLES, SOUND_ROLES
from editor.mod.model import Mod
from editor.operations.cloning import clone
from editor.operations.creating import new_object
from editor.operations.deleting import delete
from editor.operations.ids import FIXED_KINDS
from editor.operations.renaming import rename
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from tests.operations.comparing import snapshot
from tests.operations.random_mods import random_mod

SAMPLES = int(os.environ.get("RICOCHET_SAMPLES", "1"))
REAL_MODS = ["stock-ts", "cncnet-ts", "ti-globotech", "yr-ares"][: 2 * SAMPLES]
NEW = "NEW"


@pytest.fixture(autouse=True)
def whole_lists(monkeypatch):
    """A sentence names all that it counts, in place of "and 12 more"."""
    monkeypatch.setattr(wording, "_NAMED_AT_MOST", 10**6)


def stages(mod):
    """The mod as the game has it after each of its layers."""
    mains = [layer.main for layer in mod.layers]
    for count in range(1, len(mains) + 1):
        unread = [file for file in mod.files.values() if file.role in RULES_ROLES and file not in mains[:count]]
        files = {name: file for name, file in mod.files.items() if file not in unread}
        yield Mod(mod.origin._replace(files=files), mod.documents, mod.options)


@lru_cache(maxsize=1)
def read_stages(mod, sections):
    """Each stage with its values, which are read once for all the operations on a mod."""
    return [(stage, snapshot(stage, sections)) for stage in stages(mod)]


def unsaid_changes(before, outcome, old=None, sections=None):
    """The values that differ at some stage, although no sentence has both their object and their key."""
    texts = [*outcome.summary, *outcome.warnings, *outcome.crashes]
    sentences = [set(re.findall(r"[\w$-]+", text)) for text in texts]
    found = set()
    for (earlier, known), later in zip(read_stages(before, sections), stages(outcome.mod), strict=True):
        after = snapshot(later, sections and sections | {NEW})
        for (kind, name), values in known.items():
            others = after.get((kind, NEW if (kind, name) == old else name), values)
            for key, value in values.items():
                as_before = others[key].lower().replace(f"{NEW.lower()}'", f"{old.name.lower()}'") if old else None
                if value.lower() not in (others[key].lower(), as_before):
                    obj = earlier.type((kind,), name)
                    if not any(key[1] in words and words & {name, obj.section_name(key[0])} for words in sentences):
                        found.add((name, key[1], value, others[key]))
    return found


def unlisted_lines(outcome, name):
    """The lines of plain text that hold an ID as their header or as an item, and are not listed."""
    listed = {(line.file, line.line) for line in outcome.left_alone}
    holds = re.compile(rf"\s*\[{re.escape(name)}\]|[^;\[=]+=([^;]*,)?\s*{re.escape(name)}\s*(,|;|$)", re.IGNORECASE)
    return [
        (file, row)
        for file, document in outcome.mod.documents.items()
        if outcome.mod.files[file].role not in SOUND_ROLES and not name.isdigit()
        for number, row in enumerate(document.text.split("\n"), 1)
        if name.lower() in row.lower() and holds.match(row) and (file, number) not in listed
    ]


def attempt(operation, *arguments):
    try:
        return [operation(*arguments)]
    except Refusal:
        return []


def check_operations(mod, obj, sections=None):
    for outcome in attempt(rename, mod, obj.id, NEW):
        assert unsaid_changes(mod, outcome, obj.id, sections) == set(), outcome.label
        assert unlisted_lines(outcome, obj.name) == [], outcome.label
    for outcome in attempt(delete, mod, obj.id):
        assert [change for change in unsaid_changes(mod, outcome, None, sections) if change[0] != obj.name] == [], obj
        assert unlisted_lines(outcome, obj.name) == [], outcome.label
    for outcome in attempt(clone, mod, obj.id, NEW):
        assert unsaid_changes(mod, outcome, None, sections) == set(), outcome.label


def free_objects(mod):
    return [obj for kind in Kind if kind not in FIXED_KINDS for obj in mod.objects(kind)]


@pytest.mark.parametrize("seed", range(6 * SAMPLES))
def test_an_operation_changes_only_what_it_names_and_lists_what_it_leaves(seed):
    mod = random_mod(seed)
    for obj in random.Random(seed).sample(free_objects(mod), 3):
        check_operations(mod, obj)
    for outcome in attempt(new_object, mod, obj.kind, NEW):
        assert unsaid_changes(mod, outcome) == set(), outcome.label


@pytest.mark.parametrize("seed", range(3 * SAMPLES))
def test_a_fix_changes_only_what_its_problem_or_its_warnings_name(seed):
    mod = random_mod(seed)
    for problem in {problem.code: problem for problem in find_problems(mod) if problem.fix}.values():
        check_fix(mod, problem)


def check_fix(mod, problem, sections=None):
    outcome = fix_outcome(mod, problem)
    row = " ".join(
        [*outcome.summary, problem.section or "", problem.key or "", problem.object[1] if problem.object else ""]
    )
    assert unsaid_changes(mod, outcome._replace(summary=(row,)), None, sections) == set(), problem


@pytest.mark.parametrize("folder", REAL_MODS)
def test_the_same_holds_on_real_mods(corpus, folder):
    """Reading every value of a real mod is slow, so only the sections that hold the ID are compared."""
    mod, chance = open_mod(corpus / folder), random.Random(folder)
    blocks = [block for document in mod.documents.values() for block in document.blocks if block.name]

    def holding(name):
        return frozenset(block.name for block in blocks if name.lower() in block.text.lower())

    for obj in chance.sample([obj for obj in free_objects(mod) if obj.has_section], SAMPLES):
        check_operations(mod, obj, holding(obj.name))
    fixable = [problem for problem in find_problems(mod) if problem.fix and problem.section]
    for problem in chance.sample(fixable, min(SAMPLES, len(fixable))):
        check_fix(mod, problem, holding(problem.section))
