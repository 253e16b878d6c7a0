"""Problems as the rows of a table."""

from PySide6.QtCore import Qt

from editor.checks.problem import Problem
from editor.ui.list_model import Index, ListModel
from editor.ui.style import muted, plain_tip, severity_icon

HEADINGS = ("Severity", "Section", "Problem", "Where")
SEVERITY, SECTION, MESSAGE, WHERE = range(len(HEADINGS))


def cells_of(problem: Problem) -> tuple[str, str, str, str]:
    return problem.severity.capitalize(), problem.section or "", problem.message, f"{problem.file}:{problem.line}"


class ProblemRows(ListModel[Problem]):
    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role == _TEXT:
            return cells_of(self.items[index.row()])[index.column()]
        if role == _ICON and index.column() == SEVERITY:
            return severity_icon(self.items[index.row()].severity)
        if role == _COLOUR and index.column() == WHERE:
            return muted()
        if role == _TIP:
            problem = self.items[index.row()]
            return plain_tip(f"{problem.message}\n[{problem.code}]")
        return None


_TEXT, _ICON = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.DecorationRole)
_COLOUR, _TIP = int(Qt.ItemDataRole.ForegroundRole), int(Qt.ItemDataRole.ToolTipRole)
