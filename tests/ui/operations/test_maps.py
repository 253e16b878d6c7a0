from PySide6.QtCore import Qt, QUrl
from PySide6.QtTest import QTest

from editor.operations.renaming import rename
from editor.ui.form.details import Details
from editor.ui.operations.other_maps_dialog import commit_with_maps
from tests.ui.driving import click, in_next_dialog, named, press, select

MAP = "[Units]\n0=GDI,RAIDER,256,4,5\n[TANK]\nCost=5\n"


def test_a_rename_mends_the_ticked_maps_in_its_one_undo_step(window, sample):
    def tick(dialog):
        named(dialog, "Maps").item(1).setCheckState(Qt.CheckState.Unchecked)
        click(dialog, "Mend the ticked maps")

    def fill(dialog):
        QTest.keyClicks(named(dialog, "ID"), "BUGGY")
        for act in (lambda maps: click(maps, "Cancel"), tick):
            assert not workspace.unsaved_files
            in_next_dialog(act)
            click(dialog, "Rename")

    workspace = window.workspace
    for name in ("a.map", "b.map"):
        (sample / name).write_text(MAP)
    select(window, "RAIDER")
    in_next_dialog(fill)
    press("F2")
    assert workspace.unsaved_files == ["rules.ini", "ai.ini", "a.map"]
    workspace.undo_stack.undo()
    assert not workspace.unsaved_files
    workspace.undo_stack.redo()
    window.file_actions.save()
    assert [(sample / name).read_text() for name in ("a.map", "b.map")] == [MAP.replace("RAIDER", "BUGGY"), MAP]


def test_going_on_without_mending_leaves_the_maps_alone(window, sample):
    (sample / "a.map").write_text(MAP)
    select(window, "RAIDER")
    workspace = window.workspace
    in_next_dialog(lambda dialog: click(dialog, "Go on without mending"))
    assert commit_with_maps(workspace, window, rename(workspace.mod, workspace.selection, "BUGGY"))
    assert workspace.unsaved_files == ["rules.ini", "ai.ini"]


def test_an_open_map_counts_in_used_by_and_shows_what_it_overrides(open_window, sample, qtbot):
    (sample / "a.map").write_text(MAP)
    window = open_window(sample / "a.map")
    select(window, "RAIDER")
    details = window.findChild(Details)
    qtbot.waitUntil(lambda: details.toPlainText().endswith("Raiding party (ai.ini), [Units] (a.map)"))
    with qtbot.waitSignal(window.workspace.line_requested) as requested:
        details.anchorClicked.emit(QUrl(details.toHtml().rpartition('href="')[2].partition('"')[0]))
    assert requested.args == ["a.map", 2]

    window.layer_bar.map_actions[-1].trigger()
    listing = window.compare.panel.listing
    qtbot.waitUntil(lambda: bool(listing.items))
    assert {entry.object.name for entry in listing.items} == {"TANK"}
    assert "Cost" in [entry.change.key.name for entry in listing.items if entry.change]
