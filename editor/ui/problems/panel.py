"""The list of problems: filter it, jump to a cause, apply a fix, or dismiss one."""

from collections import Counter

from PySide6.QtCore import QModelIndex, QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QHeaderView,
    QMenu,
    QPushButton,
    QStackedWidget,
    QTableView,
    QToolButton,
    QWidget,
)

from editor.checks.problem import Problem, Severity
from editor.schema.kinds import Kind
from editor.ui.actions import add_local_command
from editor.ui.icons import ICON_SIZE
from editor.ui.item_views import make_list_of_rows
from editor.ui.keyboard import FilterEdit
from editor.ui.layouts import hbox, vbox
from editor.ui.problems.fixing import apply_fix
from editor.ui.problems.hiding import ProblemHiding
from editor.ui.problems.model import (
    HEADINGS,
    MESSAGE,
    SECTION,
    SEVERITY,
    WHERE,
    ProblemRows,
    cells_of,
    folded,
    likeness,
)
from editor.ui.style import plain_caption, plain_label, severity_icon
from editor.ui.workspace import Workspace

_PLURALS = {Severity.CRASH: "Crashes", Severity.ERROR: "Errors", Severity.WARNING: "Warnings", Severity.NOTE: "Notes"}
_BUTTON_LETTERS = 32  # A wider button would leave the message no room.


class ProblemsPanel(QWidget):
    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._hiding = ProblemHiding.of(workspace)
        self.rows = ProblemRows(HEADINGS, self)
        self.filter = FilterEdit("Filter problems", "Filter by section, key, words or code")
        self.shown = {severity: QCheckBox() for severity in Severity}
        for severity, box in self.shown.items():
            box.setChecked(severity is not Severity.NOTE)
        self.hidden_button, menu = QToolButton(), QMenu(self)
        self.inherited, self.dismissed = menu.addAction(""), menu.addAction("")
        for action in menu.actions():
            action.setCheckable(True)
        self.hidden_button.setMenu(menu)
        self.hidden_button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.table = self._make_table()
        self.nothing = plain_label(wrap=True)
        self.detail = plain_label(wrap=True)
        self.line_button = QPushButton("Show in text")
        self.fix_button = QPushButton("Fix")
        self.dismiss_button, self.unfold_button = QPushButton(), QPushButton()
        self._lay_out()
        self._connect()

    def sizeHint(self) -> QSize:
        return QSize(700, 200)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    @property
    def current(self) -> Problem | None:
        index = self.table.currentIndex()
        return self.rows.items[index.row()] if index.isValid() else None

    def _make_table(self) -> QTableView:
        table = QTableView()
        table.setModel(self.rows)
        make_list_of_rows(table, "Problems")
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        header, letter = table.horizontalHeader(), self.fontMetrics().averageCharWidth()
        header.hide()
        header.setMinimumSectionSize(ICON_SIZE)
        header.resizeSection(SEVERITY, ICON_SIZE + 8)
        header.setSectionResizeMode(MESSAGE, QHeaderView.ResizeMode.Stretch)
        for column, letters in ((SECTION, 17), (WHERE, 19)):
            header.resizeSection(column, letters * letter)
        return table

    def _lay_out(self) -> None:
        top = hbox((self.filter, 1), *self.shown.values(), self.hidden_button, spacing=8)
        self._pages = QStackedWidget()
        self.nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages.addWidget(self.table)
        self._pages.addWidget(self.nothing)
        self.detail.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.detail.setMinimumWidth(1)
        self._chosen = QWidget()
        buttons = (self.unfold_button, self.fix_button, self.dismiss_button, self.line_button)
        hbox((self.detail, 1), *buttons, parent=self._chosen, margins=(0, 0, 0, 0))
        vbox(top, (self._pages, 1), self._chosen, parent=self, margins=(4, 0, 4, 0), spacing=3)

    def _connect(self) -> None:
        self._workspace.problems_changed.connect(self._refresh)
        self._hiding.changed.connect(self._refresh)
        self.inherited.triggered.connect(lambda: self._hiding.hide_inherited(self.inherited.isChecked()))
        self.dismissed.triggered.connect(self._refresh)
        self.dismiss_button.clicked.connect(self._dismiss)
        self.unfold_button.clicked.connect(self._unfold)
        self.filter.textChanged.connect(self._refresh)
        self.filter.returnPressed.connect(self._enter_list)
        for box in self.shown.values():
            box.toggled.connect(self._refresh)
        self.table.selectionModel().currentChanged.connect(self._show_detail)
        self.table.clicked.connect(self._jump)
        self.table.activated.connect(self._jump)
        self.line_button.clicked.connect(self._show_line)
        self.fix_button.clicked.connect(self._fix)
        self._fix_action = add_local_command(self.table, "Fix", self._fix, "Alt+Return")
        self._dismiss_action = add_local_command(self.table, "Dismiss", self._dismiss, "Alt+Delete")
        add_local_command(self.table, "Copy", self._copy, "Ctrl+C")

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        words = self.filter.text().lower().split()
        self._show_hidden_counts()
        listed = self._hiding.dismissed if self.dismissed.isChecked() else self._workspace.problems
        matching = [problem for problem in listed if not words or _matches(problem, words)]
        counts = Counter(problem.severity for problem in matching)
        for severity, box in self.shown.items():
            box.setEnabled(not self.dismissed.isChecked())
            box.setIcon(severity_icon(severity))
            box.setText(f"{_PLURALS[severity]} ({counts[severity]})")
        wanted = {severity for severity, box in self.shown.items() if box.isChecked() or self.dismissed.isChecked()}
        problems = [problem for problem in matching if problem.severity in wanted]
        self.rows.groups = {} if words else folded(problems)
        self._show_rows(problems if words else list(self.rows.groups))
        self.nothing.setText(self._why_empty(counts, filtered=bool(words)))
        self._pages.setCurrentWidget(self.table if self.rows.items else self.nothing)
        self._show_detail()

    def _show_hidden_counts(self) -> None:
        inherited, dismissed = len(self._hiding.inherited), len(self._hiding.dismissed)
        self.inherited.setText(f"Hide problems that the stock or base files have too ({inherited})")
        self.inherited.setChecked(self._hiding.choices.hides_inherited)
        self.inherited.setEnabled(inherited > 0)
        self.dismissed.setText(f"List the dismissed problems ({dismissed})")
        self.dismissed.setChecked(self.dismissed.isChecked() and dismissed > 0)
        self.dismissed.setEnabled(dismissed > 0)
        hidden = dismissed + inherited * self.inherited.isChecked()
        self.hidden_button.setText("Dismissed" if self.dismissed.isChecked() else f"Hidden ({hidden})")
        self.hidden_button.setVisible(inherited + dismissed > 0)

    def _show_rows(self, problems: list[Problem]) -> None:
        """Replace the rows and keep the selected problem. If it is gone, select the next one."""
        chosen, row, scrolled = self.current, self.table.currentIndex().row(), self.table.verticalScrollBar().value()
        self.rows.set_items(problems)
        if chosen and problems:
            same = [place for place, problem in enumerate(problems) if _identity(problem) == _identity(chosen)]
            row = min(same, key=lambda place: abs(place - row), default=min(row, len(problems) - 1))
            self.table.setCurrentIndex(self.rows.index(row, MESSAGE))
        self.table.verticalScrollBar().setValue(scrolled)

    def _why_empty(self, counts: Counter[Severity], *, filtered: bool) -> str:
        if not counts and not filtered and (self._hiding.dismissed or self._hiding.inherited):
            return "No problems, apart from the hidden ones."
        if not counts:
            return "No problem matches the filter." if filtered else "No problems."
        if counts.keys() == {Severity.NOTE} and not filtered:
            return "No crashes, errors or warnings. Tick Notes to see the rest."
        return f"{counts.total()} hidden. Tick a box above to see them."

    def _show_detail(self) -> None:
        problem = self.current
        fix = problem.fix if problem else None
        self._chosen.setVisible(problem is not None)
        caption = f"Fix: {fix.label}" if fix else "Fix"
        is_long = len(caption) > _BUTTON_LETTERS
        self.detail.setText(problem.message + (f" {caption}." if is_long else "") if problem else "")
        self.fix_button.setVisible(fix is not None)
        self._fix_action.setEnabled(fix is not None)
        self.fix_button.setText("Fix" if is_long else plain_caption(caption))
        self._fix_action.setText(plain_caption(caption))
        alike = len(self.rows.group(problem)) if problem else 0
        dismissal = ("Bring back" if self.dismissed.isChecked() else "Dismiss") + " all" * (alike > 1)
        self.dismiss_button.setText(dismissal)
        self._dismiss_action.setText(dismissal)
        self.unfold_button.setText(f"List all {alike}")
        self.unfold_button.setVisible(alike > 1)

    def _enter_list(self) -> None:
        if self.rows.items:
            self.table.setFocus()
            self.table.setCurrentIndex(self.rows.index(0, MESSAGE))

    def _jump(self, index: QModelIndex) -> None:
        """Go to the problem's field if the form has one, or else to its line."""
        problem, mod = self.rows.items[index.row()], self._workspace.mod
        obj = mod.get(problem.object) if problem.object else None
        if obj and obj.kind is not Kind.LIST and problem.key and (problem.key in obj.keys or obj.text(problem.key)):
            self._workspace.select(obj.id, problem.key)
            return
        if obj:
            self._workspace.select(obj.id)
        self._workspace.line_requested.emit(problem.file, problem.line)

    def _show_line(self) -> None:
        if problem := self.current:
            self._workspace.line_requested.emit(problem.file, problem.line)

    def _fix(self) -> None:
        if (problem := self.current) and problem.fix:
            apply_fix(self._workspace, self, problem)

    def _dismiss(self) -> None:
        if problem := self.current:
            change = self._hiding.bring_back if self.dismissed.isChecked() else self._hiding.dismiss
            change(self.rows.group(problem))

    def _unfold(self) -> None:
        if problem := self.current:
            self.filter.setText(likeness(problem))

    def _copy(self) -> None:
        if problem := self.current:
            QApplication.clipboard().setText(str(problem))


def _matches(problem: Problem, words: list[str]) -> bool:
    name = problem.object.name if problem.object else ""
    text = " ".join([*cells_of(problem), problem.code, problem.key or "", name])
    return all(word in text.lower() for word in words)


def _identity(problem: Problem) -> tuple[object, ...]:
    return problem.code, problem.file, problem.section, problem.key
