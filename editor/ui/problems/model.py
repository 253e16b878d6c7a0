"""Problems as the rows of a table."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from editor.checks.problem import Problem
from editor.ui.style import muted, plain_tip, severity_icon

HEADINGS = ("Severity", "Section", "Problem", "Where")
SEVERITY, SECTION, MESSAGE, WHERE = range(len(HEADINGS))

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


def cells_of(problem: Problem) -> tuple[str, str, str, str]:
    return problem.severity.capitalize(), problem.section or "", problem.message, f"{problem.file}:{problem.line}"


class ProblemRows(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.problems: Sequence[Problem] = ()

    def show(self, problems: Sequence[Problem]) -> None:
        self.beginResetModel()
        self.problems = problems
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.problems)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        is_heading = role == Qt.ItemDataRole.DisplayRole and orientation is Qt.Orientation.Horizontal
        return HEADINGS[section] if is_heading else None

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role == _TEXT:
            return cells_of(self.problems[index.row()])[index.column()]
        if role == _ICON and index.column() == SEVERITY:
            return severity_icon(self.problems[index.row()].severity)
        if role == _COLOUR and index.column() == WHERE:
            return muted()
        if role == _TIP:
            problem = self.problems[index.row()]
            return plain_tip(f"{problem.message}\n[{problem.code}]")
        return None


_TEXT, _ICON = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.DecorationRole)
_COLOUR, _TIP = int(Qt.ItemDataRole.ForegroundRole), int(Qt.ItemDataRole.ToolTipRole)
