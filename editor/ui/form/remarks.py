"""What there is to say about one key of one object: problems, where its value comes from, and its comment."""

from typing import NamedTuple

from editor.checks.problem import Problem, Severity
from editor.mod.adjustments import fraction_dropped_by
from editor.mod.comments import commented_lines
from editor.mod.conditions import why_idle
from editor.mod.editing import hidden_by
from editor.mod.model import GameObject, Setting
from editor.mod.parts import Source
from editor.schema.formatting import spell_value
from editor.schema.keys import NO_EFFECT, Key
from editor.ui.form.field import has_unknown_default
from editor.ui.shared_art import sharing_note
from editor.ui.workspace import Workspace


class Remarks(NamedTuple):
    setting: Setting
    problems: list[Problem]
    idle: str | None  # Why the key has no effect.
    note: str  # The remark that is shown under the field.
    severity: Severity | None
    origin: str = ""  # A few words, if the value is not simply that of the object's one line.


def remarks_on(workspace: Workspace, obj: GameObject, key: Key) -> Remarks:
    setting, idle = obj.setting(key), why_idle(obj, key)
    # That note is about the losing line, and the field shows the winning one.
    problems = [p for p in workspace.problems_of(obj.id) if p.key == key.name and p.code != "overridden"]
    if problems and (problems[0].severity is not Severity.NOTE or problems[0].code == "key-case"):
        return Remarks(setting, problems, idle, problems[0].message, problems[0].severity)
    if hidden := hidden_by(obj, key, workspace.write_to):
        return Remarks(setting, problems, idle, hidden, Severity.WARNING)
    if layer := fraction_dropped_by(obj, key):
        cut = f"The game uses {spell_value(key, setting.value)}, as {layer.main.name} has this section without the key."
        return Remarks(setting, problems, idle, f"{cut} Set it there.", Severity.WARNING)
    if not setting.written and (commented := commented_lines(obj, key)):
        return Remarks(setting, problems, idle, f"Commented out: {commented[0].text}. Ctrl+/ brings it back.", None)
    comment = setting.written.comment if setting.written else ""
    reason = None if key.group == NO_EFFECT else idle  # There the heading says it.
    note = reason or "   ".join(filter(None, (_reset_note(setting), comment and f"; {comment}")))
    return Remarks(setting, problems, idle, note, None, _brief_origin(obj, setting))


def origin_of(obj: GameObject, setting: Setting) -> str:
    """Where the value comes from, what it overrides, and the default."""
    key, written = setting.key, setting.written
    default = spell_value(key, obj.default(key) if written else setting.value) if key.is_known else ""
    sentences = []
    if written:
        inherited = f", inherited from [{written.section}]" if written.section != obj.section_name(key.home) else ""
        sentences.append(f"Set in {written.file}, line {written.line}{inherited}.")
        sentences += [
            f"Overrides {line.text} in {_place(obj, key, line)}, line {line.line}." for line in setting.lines[1:]
        ]
    else:
        sentences.append(_reset_note(setting) or "Not set.")
    if default:
        sentences.append(f"The default is {default}.")
    elif has_unknown_default(obj, key):
        sentences.append("The default is not known.")
    return " ".join(sentences)


def _place(obj: GameObject, key: Key, line: Source) -> str:
    """A line's file, and its section if that is a parent's."""
    return line.file if line.section == obj.section_name(key.home) else f"[{line.section}] of {line.file}"


def _reset_note(setting: Setting) -> str:
    return f"Reset, as {setting.reset_by.main.name} has this section without the key." if setting.reset_by else ""


def _brief_origin(obj: GameObject, setting: Setting) -> str:
    written = setting.written
    if written and written.section != obj.section_name(setting.key.home):
        return f"from [{written.section}]"
    if written and len(setting.lines) > 1:
        return f"overrides {setting.lines[1].text}"
    return "shared" if sharing_note(obj, setting.key) else ""
