"""Problems as the rows of a table."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from PySide6.QtCore import Qt

from editor.checks.problem import Problem, Severity
from editor.ui.list_model import Index, ListModel
from editor.ui.style import muted, plain_tip, severity_icon

HEADINGS = ("Severity", "Section", "Problem", "Where")
SEVERITY, SECTION, MESSAGE, WHERE = range(len(HEADINGS))
_FEWEST_FOLDED = 3
_UNKNOWN_SOUND = "unknown-sound"  # One line in the sound list mends every place that names the sound.


def cells_of(problem: Problem) -> tuple[str, str, str, str]:
    return problem.severity.capitalize(), problem.section or "", problem.message, f"{problem.file}:{problem.line}"


def folded(problems: Sequence[Problem]) -> dict[Problem, list[Problem]]:
    """Each row, with the problems that it stands for. Many that are alike share the first one's."""
    groups: dict[object, list[Problem]] = {}
    for problem in problems:
        may_fold = problem.severity is Severity.NOTE or problem.code == _UNKNOWN_SOUND
        groups.setdefault(likeness(problem) if may_fold else problem, []).append(problem)
    large = {group[0]: group for group in groups.values() if len(group) >= _FEWEST_FOLDED}
    covered = {problem for group in large.values() for problem in group[1:]}
    return {problem: large.get(problem, [problem]) for problem in problems if problem not in covered}


def likeness(problem: Problem) -> str:
    """The filter text that finds the problems like this one. The number of a list's entry tells nothing."""
    if problem.code == _UNKNOWN_SOUND:
        return f"{problem.code} {problem.message.partition(' which ')[0]}"
    return problem.code if not problem.key or problem.key.isdigit() else f"{problem.code} {problem.key}"


class ProblemRows(ListModel[Problem]):
    groups: Mapping[Problem, list[Problem]] = MappingProxyType({})

    def group(self, problem: Problem) -> list[Problem]:
        return self.groups.get(problem, [problem])

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role == _TEXT:
            problem = self.items[index.row()]
            is_folded = index.column() == SECTION and len(group := self.group(problem)) > 1
            return f"{len(group)} places" if is_folded else cells_of(problem)[index.column()]
        if role == _ICON and index.column() == SEVERITY:
            return severity_icon(self.items[index.row()].severity)
        if role == _COLOUR and index.column() == WHERE:
            return muted()
        if role == _TIP:
            problem = self.items[index.row()]
            return plain_tip(f"{problem.severity.capitalize()}: {problem.message}\n[{problem.code}]")
        return None


_TEXT, _ICON = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.DecorationRole)
_COLOUR, _TIP = int(Qt.ItemDataRole.ForegroundRole), int(Qt.ItemDataRole.ToolTipRole)
