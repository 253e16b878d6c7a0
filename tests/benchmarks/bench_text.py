"""The text view, go-to, search and the object operations in the real window, on the largest files at hand."""

from functools import partial

import pyqtgraph as pg
from PySide6.QtWidgets import QApplication

from editor.operations.children import suggest_children
from editor.operations.cloning import clone
from editor.operations.deleting import delete
from editor.operations.renaming import rename
from editor.schema.kinds import Kind
from editor.text.lines import all_rows
from editor.text.patterns import Query
from editor.text.replacing import replaced, replacements
from editor.ui.search.go_to import go_to
from tests.benchmarks.baselines import bare_repaint_ms, median_ms
from tests.benchmarks.bench_window import BLOCKING_MS, GOAL, slow_end, timed, window_on
from tests.benchmarks.inputs import CORPUS, LARGE, at_hand
from tests.ui.driving import press, write

TYPING_GOAL = 1.6
PROGRESS_MS = 500


def measure():
    pg.mkQApp()
    baseline = bare_repaint_ms()
    for folder in at_hand(LARGE, CORPUS / "dta-russian"):
        with window_on(folder) as window:
            tank = next(obj for obj in window.workspace.mod.objects(Kind.VEHICLE) if obj["Primary"])
            for rows in (text_view(window, tank, baseline), finding(window, baseline), operations(tank)):
                yield from ((f"{label}, {folder.name}", *figures) for label, *figures in rows)


def text_view(window, tank, baseline):
    workspace = window.workspace
    workspace.select(tank.id)
    press("Ctrl+E")
    view, buildings = window.inspector.text, workspace.mod.objects(Kind.BUILDING)[:20]
    yield "Text: select an object", slow_end(partial(workspace.select, obj.id) for obj in buildings), baseline, GOAL

    cost, primary = (tank.setting(key).lines[0] for key in ("Strength", "Primary"))
    steps = [timed(partial(view.show_line, cost.file, cost.line))]
    while view.excerpt.loading:
        steps.append(timed(lambda: None))
    yield "Text: the longest step of opening a whole file", max(steps), BLOCKING_MS, 1

    for what, source in (("number", cost), ("reference", primary)):
        view.show_line(source.file, source.line)
        view.editor.find(source.text)
        press("Right")
        typing = [partial(write, "1"), partial(press, "Backspace")] * 30
        yield f"Text: type in a {what}", slow_end(typing), baseline, TYPING_GOAL
    press("End")
    press("Return")
    typing = [*(partial(write, letter) for letter in "Cr"), *[partial(press, "Backspace")] * 2] * 10
    yield "Text: type with completion", slow_end(typing), baseline, TYPING_GOAL
    view.editor.completer.list.hide()

    view.show_line(cost.file, cost.line)
    commands = [partial(press, keys) for keys in ("Ctrl+/", "Ctrl+/", "Alt+Up", "Alt+Down")] * 5
    yield "Text: comment or move a line", slow_end(commands), BLOCKING_MS, 1
    steps = [timed(partial(press, "Alt+0"))]
    while view.commands.busy:
        steps.append(timed(lambda: None))
    yield "Text: the longest step of folding a whole file", max(steps), BLOCKING_MS, 1
    press("Ctrl+E")

    spans = {name: all_rows(document) for name, document in workspace.mod.documents.items()}
    preview = partial(replacements, workspace.mod, spans, Query(r"^Cost=(\d+)", is_regex=True), "Cost=${1}0")
    yield "Replace: preview every Cost, in a thread", median_ms(preview), PROGRESS_MS, 1
    changed = replaced(workspace.mod, preview())
    yield "Replace: commit every Cost", timed(partial(workspace.commit, "Replace", changed)), BLOCKING_MS, 1


def finding(window, baseline):
    yield "Go to: open", timed(partial(go_to, window.workspace, window)), BLOCKING_MS, 1
    popup = QApplication.activePopupWidget()
    typing = [partial(popup.query.setText, "heavy tank"[:length]) for length in range(11)] * 2
    yield "Go to: a keystroke", slow_end(typing), baseline, GOAL
    popup.close()
    press("Ctrl+Shift+F")
    panel = window.docks["Search"].panel

    def search(query):
        panel.query.setText(query)
        panel.scope.currentIndexChanged.emit(0)

    queries = ["e", "rail", "Cost=1", "no such text"] * 3
    yield "Search", slow_end(partial(search, query) for query in queries), BLOCKING_MS, 1


def operations(tank):
    mod, children = tank.mod, suggest_children(tank, "ZZ", [Kind.WEAPON, Kind.PROJECTILE, Kind.WARHEAD])
    yield "Clone a tank and its weapons", median_ms(partial(clone, mod, tank.id, "ZZ", children)), BLOCKING_MS, 1
    yield "Rename a tank", median_ms(partial(rename, mod, tank.id, "ZZ")), BLOCKING_MS, 1
    yield "Delete a tank", median_ms(partial(delete, mod, tank.id)), BLOCKING_MS, 1
