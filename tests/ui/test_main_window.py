import shutil
from pathlib import Path

from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from editor.folders import SAMPLE_MOD
from editor.schema.kinds import Kind
from editor.ui import preferences
from editor.ui.manual import Manual
from editor.ui.startup import open_as_remembered, starting_mod
from tests.assets.writers import write_game
from tests.ui.driving import answer, field, named, press, select, type_value, write

RULES = b"[VehicleTypes]\n0=TANK\n[TANK]\nCost=100\n"


def shown_objects(window):
    model = window.browser.view.model()
    groups = [model.index(row, 0) for row in range(model.rowCount())]
    return [model.index(row, 0, group).data().split()[0] for group in groups for row in range(model.rowCount(group))]


def test_the_tire_of_the_stock_game_is_a_one_line_diff(open_window, copy_of, corpus):
    folder = copy_of(corpus / "stock-ts")
    before = {path: path.read_bytes() for path in folder.glob("*.INI")}
    window = open_window(folder)
    select(window, "TIRE")
    type_value(window, "Elasticity", "0.5")
    press("Ctrl+S")
    tire = b"Flying Tire\nElasticity=0."
    assert {path: path.read_bytes() for path in before} == {
        path: data.replace(tire + b"8", tire + b"5") for path, data in before.items()
    }
    assert (folder / "RULES.INI").read_bytes() != before[folder / "RULES.INI"]


def test_it_starts_on_the_sample_then_on_the_last_mod(open_window, sample):
    assert starting_mod(None)[0].folder == SAMPLE_MOD
    assert open_window(sample).workspace.selection == (Kind.VOXEL_ANIM, "WHEEL")
    assert starting_mod(None)[0].folder == sample
    shutil.rmtree(sample)
    assert starting_mod(None)[0].folder == SAMPLE_MOD


def test_saving_the_sample_asks_for_a_folder(open_window, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    (tmp_path / "rules.ini").write_bytes(b"mine")
    before = (SAMPLE_MOD / "rules.ini").read_bytes()
    window = open_window(SAMPLE_MOD)
    type_value(window, "Elasticity", "0.25")
    press("Ctrl+S")
    assert ((SAMPLE_MOD / "rules.ini").read_bytes(), (tmp_path / "rules.ini").read_bytes()) == (before, b"mine")
    assert b"Elasticity=0.25" in (tmp_path / "Ricochet sample/rules.ini").read_bytes()
    assert window.windowTitle().startswith("Ricochet sample")


def test_closing_asks_before_edits_are_lost(window, sample):
    type_value(window, "Elasticity", "0.25")
    answer("Cancel")
    assert not window.close()
    asked = answer("Save")
    assert window.close()
    assert "rules.ini" in asked[0]
    assert b"Elasticity=0.25" in (sample / "rules.ini").read_bytes()


def test_a_dropped_file_is_opened_and_becomes_recent(window, tmp_path, qtbot):
    (tmp_path / "Rules.ini").write_bytes(RULES)
    dragged = QMimeData()
    dragged.setUrls([QUrl.fromLocalFile(tmp_path / "Rules.ini")])
    how = (QPoint(5, 5), Qt.DropAction.CopyAction, dragged, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    with qtbot.waitSignal(window.workspace.opened):
        QApplication.sendEvent(window, QDragEnterEvent(*how))
        QApplication.sendEvent(window, QDropEvent(*how))
    assert window.workspace.selection == (Kind.VEHICLE, "TANK")
    assert preferences.recent_paths()[0] == tmp_path / "Rules.ini"


def test_a_picture_is_refused_and_the_open_mod_stays(window, sample, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(SAMPLE_MOD.parent / "icon.png"), ""))
    told = answer("OK")
    press("Ctrl+Shift+O")
    assert "not an INI file" in told[0]
    assert window.workspace.mod.folder == sample


def test_a_utf16_file_is_converted_when_the_user_agrees(window, tmp_path):
    (tmp_path / "rules.ini").write_bytes(RULES.decode().encode("utf-16"))
    answer("Convert")
    assert window.file_actions.open(tmp_path)
    assert (tmp_path / "rules.ini").read_bytes() == RULES


def test_the_first_save_of_an_installed_game_writes_a_loose_copy(open_window, tmp_path):
    write_game(tmp_path, local={"RULES.INI": RULES})
    archive = (tmp_path / "TIBSUN.MIX").read_bytes()
    window = open_window(tmp_path)
    assert "archives" in window.banner.label.text()
    type_value(window, "Cost", "250")
    told = answer("OK")
    press("Ctrl+S")
    assert "loose copy" in told[0]
    assert (tmp_path / "rules.ini").read_bytes() == RULES.replace(b"100", b"250")
    assert (tmp_path / "TIBSUN.MIX").read_bytes() == archive


def test_the_browser_filters_by_id_name_or_kind_and_follows_edits(window):
    type_value(window, "Name", "Hubcap")
    for text, expected in (
        ("hubc", ["WHEEL"]),
        ("boulde", ["BOULDER"]),
        ("difficulties", ["Easy", "Normal", "Difficult"]),
    ):
        press("Ctrl+L")
        write(text)
        assert shown_objects(window) == expected


def test_write_to_picks_the_layer_and_firestorm_can_be_switched_off(open_window, tmp_path):
    (tmp_path / "rules.ini").write_bytes(RULES)
    (tmp_path / "firestrm.ini").write_bytes(b";fs\n")
    window = open_window(tmp_path)
    QTest.keyClicks(named(window, "Write to"), "f")
    type_value(window, "Cost", "250")
    press("Ctrl+S")
    assert (tmp_path / "firestrm.ini").read_bytes() == b";fs\n\n[TANK]\nCost=250\n"
    QTest.keyClick(named(window, "Write to"), Qt.Key.Key_Up)
    assert "firestrm.ini sets Cost too" in window.form.sheet.focused_row.toolTip()
    window.layer_bar.firestorm.click()
    assert field(window, "Cost").text() == "100"


def test_a_map_can_be_added_as_a_layer(open_window, tmp_path, monkeypatch):
    (tmp_path / "rules.ini").write_bytes(RULES)
    (tmp_path / "one.map").write_bytes(b"[TANK]\nCost=7\n")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "one.map"), ""))
    window = open_window(tmp_path)
    window.file_actions.choose_map()
    assert field(window, "Cost").text() == "7"
    assert "Overrides 100 in rules.ini, line 4" in window.form.details.toPlainText()


def test_an_open_map_shows_in_the_toolbar_until_it_is_removed_there(open_window, tmp_path, monkeypatch):
    (tmp_path / "rules.ini").write_bytes(RULES)
    (tmp_path / "one.map").write_bytes(b"[TANK]\nCost=7\n")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "one.map"), ""))
    button = named(open_window(tmp_path), "Map")
    assert button.text() == "No map"
    button.menu().actions()[0].trigger()
    assert button.text() == "Map: one.map"

    restarted = open_window(SAMPLE_MOD)
    restarted.file_actions.show_mod(starting_mod(None)[0])
    button, write_to = named(restarted, "Map"), named(restarted, "Write to")
    assert (button.text(), write_to.currentText()) == ("Map: one.map", "one.map")
    button.menu().actions()[1].trigger()
    assert (button.text(), write_to.currentText()) == ("No map", "Automatic")
    assert open_as_remembered(tmp_path).options.map is None


def test_the_chosen_engine_is_remembered_for_that_mod(window, sample):
    QTest.keyClicks(named(window, "Engine"), "v")
    assert open_as_remembered(sample).profile.name == "vinifera"
    assert open_as_remembered(SAMPLE_MOD).profile.is_guess


def test_the_docks_remember_their_layout(open_window, sample):
    first = open_window(sample)
    press("Ctrl+3")
    first.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, first.sides["Objects"])
    first.close()
    second = open_window(sample)
    assert second.docks["History"].isVisible()
    assert second.dockWidgetArea(second.sides["Objects"]) == Qt.DockWidgetArea.RightDockWidgetArea


def test_settings_of_format_1_are_read(user_data):
    (user_data / "settings.ini").write_text(
        '[General]\nversion=1\ngame_speed=4\nrecent="[\\"a\\", \\"b\\"]"\n'
        'mods="{\\"a\\": {\\"options\\": {\\"engine\\": \\"retail\\", \\"firestorm\\": false, \\"map\\": null}}}"\n'
    )
    assert (preferences.recall("game_speed", 3), preferences.recent_paths()) == (4, [Path("a"), Path("b")])
    assert preferences.recall_options(Path("a"))[:2] == ("retail", False)


def test_opening_a_panel_flashes_no_window_that_takes_the_focus(window):
    for keys in ("Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4", "Ctrl+E"):
        press(keys)
        assert QApplication.activeWindow() is window, keys


def test_the_manual_opens_with_its_pictures_and_every_page(window):
    press("F1")
    manual = window.findChild(Manual)
    picture = manual.page.document().resource(QTextDocument.ResourceType.ImageResource, QUrl("pictures/half.png"))
    assert not picture.isNull()
    for row in range(manual.contents.count()):
        manual.contents.setCurrentRow(row)
        assert manual.page.toPlainText().startswith(manual.contents.item(row).text())


def test_a_link_in_the_manual_leads_to_its_heading(window):
    press("F1")
    page = window.findChild(Manual).page
    page.anchorClicked.emit(QUrl("editing.md#copying-and-pasting-keys"))
    assert page.cursorForPosition(QPoint(30, 8)).block().text() == "Copying and pasting keys"
