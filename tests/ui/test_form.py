import pytest
from PySide6.QtCore import QLocale, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QColorDialog

from editor.mod.records import ObjectId
from editor.schema.keys import Key
from editor.schema.kinds import Kind
from tests.mods import mod_from_text
from tests.ui.driving import click, field, in_next_dialog, named, press, select, type_value, write


def written(window, key):
    return window.workspace.selected_object.text(key)


def listed(window):
    return [entry.name for entry in window.form.sheet.entries if isinstance(entry, Key)]


def test_a_run_of_typing_is_one_undo_step_and_one_changed_line(window, sample):
    before = (sample / "rules.ini").read_bytes()
    line = field(window, "Elasticity")
    write("0.25")
    assert (written(window, "Elasticity"), window.workspace.undo_stack.count()) == ("0.25", 1)
    assert window.isWindowModified()
    press("Ctrl+Z")
    assert (line.text(), window.isWindowModified()) == ("0.7", False)
    press("Ctrl+Y")
    press("Ctrl+S")
    assert (sample / "rules.ini").read_bytes() == before.replace(b"Elasticity=0.7 ", b"Elasticity=0.25 ", 1)
    assert not window.isWindowModified()


def test_typing_the_old_value_again_leaves_no_step(window):
    field(window, "Elasticity")
    write("0.7")
    assert (window.workspace.undo_stack.count(), window.isWindowModified()) == (0, False)


@pytest.mark.parametrize("text", ["-", ".", "abc", "nan", "1e999", "1;"])
def test_half_typed_or_wrong_text_keeps_the_caret_and_is_never_written(window, text):
    line = field(window, "Elasticity")
    write(text)
    assert (line.text(), line.cursorPosition(), line.hasFocus()) == (text, len(text), True)
    last_good = written(window, "Elasticity")
    assert float(last_good) < 1e10
    press("Tab")
    assert line.text() == last_good


def test_a_decimal_comma_is_written_as_a_point_in_any_locale(window):
    QLocale.setDefault(QLocale("de_DE"))
    try:
        type_value(window, "Elasticity", "0,75")
    finally:
        QLocale.setDefault(QLocale.system())
    assert written(window, "Elasticity") == "0.75"


def test_text_that_cannot_be_written_is_refused_with_the_reason(window):
    field(window, "Name")
    write("a;b")
    assert written(window, "Name") == "a"
    assert "semicolon" in window.form.sheet.focused_row.toolTip()


def test_a_reset_key_shows_its_default_and_keeps_its_row(window):
    line = field(window, "Duration")
    window.form.filter.clear()
    press("Ctrl+R")
    assert (written(window, "Duration"), line.text(), line.placeholderText()) == (None, "", "30")
    assert line.font().italic()
    assert "Duration" in listed(window)


def test_a_slider_drag_is_one_undo_step(window):
    slider = named(window, "Elasticity slider")
    start = QPoint(int(slider.width() * 0.68), slider.height() // 2)
    QTest.mousePress(slider, Qt.MouseButton.LeftButton, pos=start)
    for step in (10, 20, 30):
        QTest.mouseMove(slider, start - QPoint(step, 0))
    QTest.mouseRelease(slider, Qt.MouseButton.LeftButton, pos=start - QPoint(30, 0))
    assert 0.2 < float(written(window, "Elasticity")) < 0.6
    assert window.workspace.undo_stack.count() == 1


def test_arrow_keys_step_a_number(window):
    field(window, "Elasticity")
    press("Up")
    press("Shift+Down")
    assert written(window, "Elasticity") == "0.61"
    window.workspace.set_value(window.workspace.selection, "Elasticity", "50%")
    press("Up")
    assert written(window, "Elasticity") == "51%"


def test_the_wheel_leaves_a_field_without_the_focus_alone(window):
    slider = named(window, "Elasticity slider")
    none = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(slider, QWheelEvent(QPointF(5, 5), QPointF(5, 5), QPoint(), QPoint(0, 120), *none))
    assert not window.isWindowModified()


def test_a_check_box_and_a_choice(window):
    select(window, "TANK")
    field(window, "Cloakable")
    press("Space")
    field(window, "Armor")
    press("Up")
    assert (written(window, "Cloakable"), written(window, "Armor")) == ("yes", "light")


def test_a_reference_completes_and_can_be_followed_and_left(window):
    field(window, "BounceAnim")
    write("spar")
    assert written(window, "BounceAnim") == "DUST"
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
    assert written(window, "BounceAnim") == "SPARK"
    press("F12")
    assert window.workspace.selection == (Kind.ANIM, "SPARK")
    assert "WHEEL" in window.form.details.toPlainText()
    press("Alt+Left")
    assert window.workspace.selection.name == "WHEEL"
    press("Alt+Right")
    assert window.workspace.selection.name == "SPARK"


def test_a_name_that_is_still_being_typed_is_saved(window, sample):
    field(window, "BounceAnim")
    write("BRANDNEW")
    press("Ctrl+S")
    assert b"BounceAnim=BRANDNEW" in (sample / "rules.ini").read_bytes()


def test_one_percentage_of_verses_changes_alone(open_window, tmp_path):
    (tmp_path / "rules.ini").write_text("[Warheads]\n0=A\n[A]\nVerses=.1, 20%,30%,40%,50%\n")
    window = open_window(tmp_path)
    field(window, "Verses")
    press("Tab")
    write("25")
    press("Tab")
    write("12,5")
    assert written(window, "Verses") == ".1, 25%,0.125,40%,50%"


FIVE = "10%,20%,30%,40%,50%"
ADDED_ARMOURS = "[ArmorTypes]\n0=glass\n1=steel\n2=shield\n"


@pytest.mark.parametrize(
    ("armour", "line"), [("wood", "10%,7%,30%,40%,50%"), ("glass", FIVE + ",7%"), ("steel", FIVE + ",100%,7%")]
)
def test_verses_grows_only_as_far_as_the_added_armour_that_is_edited(open_window, tmp_path, armour, line):
    (tmp_path / "rules.ini").write_text(f"[Warheads]\n0=A\n[A]\nVerses={FIVE}\n{ADDED_ARMOURS}")
    window = open_window(tmp_path)
    select(window, "A")
    field(window, "Verses")
    verses = window.form.sheet.focused_row.field
    for _ in range(verses.labels().index(armour)):
        press("Tab")
    write("7")
    assert (len(verses.parts), verses.input_rows, written(window, "Verses")) == (8, 2, line)


def test_verses_follows_the_armours_as_they_come_and_go(open_window, tmp_path):
    (tmp_path / "rules.ini").write_text(f"[Warheads]\n0=A\n[A]\nVerses={FIVE}\n{ADDED_ARMOURS}")
    window = open_window(tmp_path)
    select(window, "A")
    for engine, count in (("vinifera", 8), ("retail", 5), ("ra2", 11)):
        window.workspace.set_options(window.workspace.mod.options._replace(engine=engine))
        field(window, "Verses")
        parts = window.form.sheet.focused_row.field.parts
        assert len(parts) == count and all(part.isVisible() for part in parts)
        assert [key.name for key in window.form.sheet.rows].count("Verses") == 1
    write("7")
    assert written(window, "Verses") == "7%,20%,30%,40%,50%" + ",100%" * 6


def test_a_units_form_has_the_art_keys_of_its_image(window):
    select(window, "TANK")
    field(window, "PrimaryFireFLH")
    write("77")
    assert written(window, "PrimaryFireFLH").startswith("77,")
    assert window.workspace.unsaved_files == ["art.ini"]


def test_houses_are_ticked(window):
    select(window, "RAIDER")
    field(window, "Owner")
    press("Alt+Down")
    menu = QApplication.activePopupWidget()
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(menu.actions()[0]).center())
    menu.close()
    assert written(window, "Owner") == "Nod,GDI"


def test_a_ramps_colours_are_added_changed_and_left_alone_on_cancel(window, monkeypatch):
    def pick(caption, colour):
        monkeypatch.setattr(QColorDialog, "getColor", lambda *_: colour)
        click(window, "ColorList picker")
        menu = QApplication.activePopupWidget()
        next(action for action in menu.actions() if action.text().startswith(caption)).trigger()
        menu.close()
        return written(window, "ColorList")

    select(window, "RailSpark")
    before = written(window, "ColorList")
    field(window, "ColorList")
    assert pick("Add", QColor()) == before
    assert pick("Add", QColor(1, 2, 3)) == before + ",(1,2,3)"
    last = len(window.workspace.selected_object["ColorList"])
    assert pick(f"Change {last}", QColor(4, 5, 6)) == before + ",(4,5,6)"


def test_a_key_that_the_catalogue_lacks_is_added_and_removed(window):
    def name_it(dialog):
        dialog.setTextValue("My<b>Key")
        dialog.accept()

    in_next_dialog(name_it)
    click(window, "Add key")
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    write("on")
    assert written(window, "My<b>Key") == "on"
    assert "My<b>Key" in window.form.details.toPlainText()
    press("Ctrl+R")
    assert not window.isWindowModified()


def test_the_rest_of_the_keys_are_one_click_away_and_tab_reaches_each(window):
    few = listed(window)
    click(window, "Show all keys")
    assert len(listed(window)) > len(few) + 10
    window.form.sheet.focus_first()
    reached = []
    while row := window.form.sheet.focused_row:
        assert window.form.sheet.viewport().rect().contains(row.geometry())
        reached.append(row.key.name)
        press("Tab")
    assert list(dict.fromkeys(reached)) == listed(window)


def test_the_details_give_help_origin_comment_and_why_a_key_is_idle(window):
    field(window, "Elasticity")
    key = window.workspace.selected_object.key("Elasticity")
    for words in (key.help, "Set in rules.ini, line", "The default is 0.8", "share of its speed"):
        assert words in window.form.details.toPlainText()
    field(window, "SpawnCount")
    assert "No effect unless IsMeteor is on" in window.form.details.toPlainText()


def test_names_that_begin_with_what_is_typed_are_offered_first(window):
    field(window, "BounceAnim")
    write("boo")
    popup = QApplication.activePopupWidget()
    assert [popup.model().index(row, 0).data() for row in range(popup.model().rowCount())] == ["BOOM", "BIGBOOM"]
    popup.hide()


def test_the_windows_shortcuts_work_from_a_field_and_leave_its_text_alone(window):
    field(window, "Elasticity")
    press("Ctrl+E")
    assert window.inspector.text.isVisible()
    assert written(window, "Elasticity") == "0.7"


def test_down_on_the_only_suggestion_keeps_it_for_enter(window):
    field(window, "BounceAnim")
    write("bigb")
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(QApplication.activePopupWidget(), key)
    assert written(window, "BounceAnim") == "BIGBOOM"


def test_the_winning_value_is_not_said_to_lose(open_window, tmp_path, qtbot):
    (tmp_path / "rules.ini").write_text("[VehicleTypes]\n0=TANK\n[TANK]\nCost=100\n")
    (tmp_path / "firestrm.ini").write_text("[TANK]\nCost=200\n")
    window = open_window(tmp_path)
    qtbot.waitUntil(lambda: any(problem.code == "overridden" for problem in window.workspace.problems))
    field(window, "Cost")
    said = window.form.details.toPlainText()
    assert ("Overrides 100 in rules.ini" in said, "wins over" in said) == (True, False)


def test_a_fix_under_the_form_shows_its_side_effects_first(qtbot, window):
    rules = "[VehicleTypes]\n0=TANK\n[BIKE]\nCrusher=yes\nCrateGoodie=yes\n"
    window.workspace.open(mod_from_text(rules, firestorm="[VehicleTypes]\n0=JUGG\n"), ObjectId(Kind.VEHICLE, "BIKE"))
    qtbot.waitUntil(lambda: "Add to [VehicleTypes]" in window.form.details.toPlainText())
    seen = in_next_dialog(lambda dialog: (dialog.summary.toPlainText(), dialog.reject())[0])
    window.form.details.anchorClicked.emit(QUrl("0"))
    assert "renumbered" in seen[0] and not window.workspace.unsaved_files
