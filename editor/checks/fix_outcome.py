"""A problem's fix as an operation, with a warning for all that it does beyond what the problem says."""

import re

from editor.checks.problem import Problem
from editor.mod.model import Mod
from editor.operations.changed_values import ChangedValue, also_changes, changed_values
from editor.operations.consequences import side_effects
from editor.operations.outcome import Outcome
from editor.operations.renumbering import with_renumbering


def fix_outcome(mod: Mod, problem: Problem) -> Outcome:
    assert problem.fix
    result, label = problem.fix.apply(mod), problem.fix.label
    words = {*re.findall(r"[\w$-]+", f"{problem.message} {label}"), problem.section, problem.key}
    words.add(problem.object.name if problem.object else None)
    types = (
        record.id for one in (mod, result) for of_kind in one.type_index.records.values() for record in of_kind.values()
    )
    subjects = {object_id for object_id in types if object_id.name in words}

    def is_said(value: ChangedValue) -> bool:
        return value.id in subjects and value.key in words

    warnings = side_effects(mod, result, {}, subjects)
    warnings += also_changes(value for value in changed_values(mod, result) if not is_said(value))
    summary = (problem.message, f"Fix: {label}.")
    outcome = Outcome(result, None, f"{problem.section or problem.file}: {label}", summary, tuple(warnings))
    return with_renumbering(mod, outcome)
