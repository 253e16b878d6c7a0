"""The table and the compare view, in the real window, on the largest real mod."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, product

from PySide6.QtCore import QItemSelection, QItemSelectionModel
from PySide6.QtWidgets import QApplication

from editor.parameters.fighter import opponents
from editor.schema.kinds import TECHNOS, Kind
from editor.table.columns import Column, Figure
from editor.table.figures import Basis
from editor.table.sheet import Sheet
from editor.ui.compare.panel import ComparePanel
from editor.ui.main_window import MainWindow
from editor.ui.preview.panel import PreviewPanel
from editor.ui.table.panel import TablePanel
from editor.ui.workspace import View
from tests.benchmarks.baselines import bare_repaint_ms, median_ms
from tests.benchmarks.bench_window import opened, timed
from tests.conftest import CORPUS

LONGEST_BLOCK_MS = 100
CELLS = 1000


def measure() -> Iterator[tuple[str, float, float, float]]:
    if not CORPUS.is_dir():
        return
    repaint = bare_repaint_ms()
    window = opened(CORPUS / "ti-globotech")
    window.file_actions.may_leave = lambda: True
    show = window.workspace.show_view
    for view in (View.TECH_TREE, View.TABLE):
        yield f"{view}: the first opening", timed(partial(show, view)), LONGEST_BLOCK_MS, 1
    yield from _table(window, window.table.panel, repaint)
    show(View.OBJECTS)
    yield from _duels(window, repaint)
    show(View.COMPARE)
    yield "Compare with stock: longest block", _longest_block(window.compare.panel), LONGEST_BLOCK_MS, 1
    window.close()


def _table(window: MainWindow, panel: TablePanel, repaint: float) -> Iterator[tuple[str, float, float, float]]:
    page, workspace = panel.page, window.workspace
    grid, cells = page.grid, page.grid.cells

    def open_rows(name: str) -> None:
        panel.row_set.setCurrentText(name)
        panel.row_set.activated.emit(0)

    def column(title: str) -> int:
        return [each.title for each in cells.columns].index(title)

    def typical(job: Callable[[], object], before: Callable[[], object]) -> float:
        times = []
        for _ in range(7):
            before()
            QApplication.processEvents()
            start = time.perf_counter()
            job()
            QApplication.processEvents()
            times.append(1000 * (time.perf_counter() - start))
        return sorted(times)[3]

    def afresh() -> None:
        """With no cell read yet."""
        panel.filter.clear()
        open_rows("Sides")
        open_rows("Buildings")

    def select_cells() -> None:
        workspace.undo_stack.setIndex(0)
        chosen = QItemSelection()
        for title in ("Cost", "Strength"):
            chosen.select(cells.index(0, column(title)), cells.index(CELLS // 2 - 1, column(title)))
            grid.selectionModel().select(chosen, QItemSelectionModel.SelectionFlag.Select)

    yield "Table: open the buildings", typical(lambda: open_rows("Buildings"), lambda: open_rows("Sides")), repaint, 4
    for text in ("Cost > 800", "gdi"):
        yield f"Table: filter by {text}", typical(lambda text=text: panel.filter.setText(text), afresh), repaint, 4
    for title in ("Cost", "DPS vs heavy"):
        sort = grid.horizontalHeader().sectionClicked.emit
        yield f"Table: sort by {title}", typical(lambda title=title, sort=sort: sort(column(title)), afresh), repaint, 4

    costs = cycle(("901", "902"))
    single = median_ms(lambda: (workspace.set_value(cells.rows[0], "Cost", next(costs)), QApplication.processEvents()))
    page.operation.setCurrentText("Add")
    page.amount.setText("7")
    yield "Table: edit 1,000 cells, against one", typical(page.apply.click, select_cells), single, 10


def _duels(window: MainWindow, repaint: float) -> Iterator[tuple[str, float, float, float]]:
    workspace = window.workspace
    workspace.undo_stack.setIndex(0)
    units = [unit.id for unit in opponents(workspace.mod) if unit.kind is not Kind.AIRCRAFT][:100]
    columns = [Column(unit.name, figure=Figure.DUEL, target=unit) for unit in units]

    def fight() -> None:
        sheet = Sheet(workspace.mod, TECHNOS, Basis(20))
        for unit, column in product(units, columns):
            sheet.cell(unit, column)

    yield f"Duels of {len(units)} units against {len(units)}, as cells", timed(fight), repaint, 50

    tank = next(unit for unit in units if workspace.mod.get(unit)["Turret"])
    workspace.select(tank)
    window.findChild(PreviewPanel).turn_to("Duel")
    strengths = cycle(("401", "502"))
    edit = median_ms(lambda: (workspace.set_value(tank, "Strength", next(strengths)), QApplication.processEvents()))
    yield "Duel page: an edit to the repainted chart, median", edit, repaint, 1.6


def _longest_block(panel: ComparePanel) -> float:
    panel.against.choose_path(CORPUS / "stock-ts")
    longest = 0.0
    while panel.background.busy:
        start = time.perf_counter()
        QApplication.processEvents()
        time.sleep(0.001)
        longest = max(longest, time.perf_counter() - start)
    return 1000 * longest
