"""Chips, comments, pasted keys, the picture picker and named numbers, in the real window."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.artwork.gallery import choices_for
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from editor.ui.art.picker import PictureModel
from editor.ui.form.panel import FormPanel
from tests.ui.driving import activate, choose, click, field, in_next_dialog, press, select, write

LEFT = Qt.MouseButton.LeftButton


def texts(window, *keys):
    return tuple(map(window.workspace.selected_object.text, keys))


def test_chips_are_moved_removed_and_added_and_debris_keeps_its_numbers(window):
    select(window, "TANK")
    chips, keys = field(window, "DebrisTypes"), ("DebrisTypes", "DebrisMaximums")
    press("Home")
    press("Ctrl+Right")
    assert texts(window, *keys) == ("WHEEL,PLATE", "3,2")
    press("Ctrl+Z")
    assert texts(window, *keys) == ("PLATE,WHEEL", "2,3")
    QTest.mousePress(chips, LEFT, pos=chips.box(1).center())
    QTest.mouseMove(chips, QPoint(1, 8))
    QTest.mouseRelease(chips, LEFT, pos=QPoint(1, 8))
    press("Del")
    assert texts(window, *keys) == ("PLATE", "2")
    write("dru")
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
    assert texts(window, *keys) == ("PLATE,DRUM", "2,1") and chips.hasFocus()
    assert window.workspace.undo_stack.count() == 3
    for written, pasted in (("PLATE", "PLATE,WHEEL,DRUM"), ("none", "WHEEL,DRUM")):
        window.workspace.set_value(window.workspace.selection, "DebrisTypes", written)
        QApplication.clipboard().setText("DebrisTypes=WHEEL, DRUM ; from a forum")
        press("Ctrl+V")
        assert texts(window, "DebrisTypes") == (pasted,)


def test_a_key_is_commented_on_commented_out_and_brought_back(window, sample):
    before = (sample / "rules.ini").read_bytes()
    select(window, "TANK")
    field(window, "Cost")
    press("Ctrl+/")
    assert texts(window, "Cost") == (None,)
    press("Ctrl+/")
    for act in (lambda dialog: (dialog.setTextValue("too dear"), dialog.accept()), lambda dialog: dialog.reject()):
        in_next_dialog(act)
        press("Shift+F2")
        activate(window)
    assert window.workspace.mod.documents["rules.ini"].data == before.replace(b"Cost=800", b"Cost=800 ; too dear", 1)


def test_of_several_commented_lines_the_chosen_one_comes_back(open_window, tmp_path):
    (tmp_path / "rules.ini").write_text("[VehicleTypes]\n0=TANK\n[TANK]\n;Cost=1\n;Cost=2\nROT=5\n")
    window = open_window(tmp_path)
    select(window, "TANK")
    field(window, "Cost")
    press("Ctrl+/")
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(QApplication.activePopupWidget(), key)
    assert texts(window, "Cost") == ("1",)


def test_of_several_pasted_sections_the_chosen_one_is_taken(window):
    select(window, "TANK")
    QApplication.clipboard().setText("[FIRST]\nCost=1\n[SECOND]\nCost=2\n")
    in_next_dialog(lambda dialog: (choose(dialog.header, "SECOND"), click(dialog, "Paste")))
    press("Ctrl+Shift+V")
    assert texts(window, "Cost") == ("2",)


def test_copied_keys_are_pasted_on_a_multiple_selection_in_one_step(window):
    workspace = window.workspace
    select(window, "TANK")
    press("Ctrl+Shift+C")
    group = [workspace.mod.object(Kind.VEHICLE, name).id for name in ("STRIDER", "RAIDER")]
    workspace.select(group[0])
    workspace.select_group(group)

    def take_only_the_cost(dialog):
        click(dialog, "Tick none")
        dialog.changes.findItems("Cost", Qt.MatchFlag.MatchExactly)[0].setCheckState(0, Qt.CheckState.Checked)
        QApplication.processEvents()
        click(dialog, "Paste")

    in_next_dialog(take_only_the_cost)
    press("Ctrl+Shift+V")
    assert [workspace.mod.get(one)["Cost"] for one in group] == [800, 800]
    assert (texts(window, "Strength"), workspace.undo_stack.count()) == (("500",), 1)


def test_a_cameo_is_found_by_its_user_and_picked_by_its_picture(qtbot, window):
    def pick(dialog):
        qtbot.waitUntil(lambda: "TANKICON" in dialog.model.pictures)
        assert dialog.choice.name == "TANKICON"
        tiles = [dialog.model.pictures[name].toImage() for name in ("TANKICON", "CAMPICON")]
        assert tiles[0] != tiles[1]
        QTest.keyClicks(dialog.search, "strider")
        QTest.keyClick(dialog.search, Qt.Key.Key_Return)

    select(window, "TANK")
    field(window, "Cameo")
    in_next_dialog(pick)
    press("Alt+Down")
    assert texts(window, "Cameo") == ("STRIICON",)


def test_a_picture_that_left_the_view_before_it_loaded_is_asked_for_again(qtbot, qapp, sample):
    tank = open_mod(sample).object(Kind.VEHICLE, "TANK")
    model = PictureModel(tank, tank.key("Cameo"), qapp)
    model.set_items(choices_for(tank, tank.key("Cameo"), lambda: None))
    model.index(0, 0).data(Qt.ItemDataRole.DecorationRole)
    model.forget_requests()
    model.index(0, 0).data(Qt.ItemDataRole.DecorationRole)
    qtbot.waitUntil(lambda: model.items[0].name in model.pictures)


def test_a_number_that_is_a_choice_is_picked_by_its_name(window):
    window.workspace.select(window.workspace.mod.objects(Kind.WARHEAD)[0].id)
    field(window, "InfDeath")
    press("Alt+Down")
    menu = QApplication.activePopupWidget()
    next(action for action in menu.actions() if "electrocuted" in action.text()).trigger()
    menu.close()
    assert texts(window, "InfDeath") == ("5",)


def test_enter_in_a_list_keeps_the_focus_and_the_first_debris_gets_its_number(window):
    select(window, "TANK")
    chips = field(window, "DebrisTypes")
    write("dru")
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
    assert texts(window, "DebrisTypes") == ("DRUM",) and chips.hasFocus()
    for key in ("DebrisMaximums", "DebrisTypes"):
        field(window, key)
        press("Ctrl+R")
    field(window, "DebrisTypes")
    write("dru")
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
    assert texts(window, "DebrisTypes", "DebrisMaximums") == ("DRUM", "1")


def test_the_filter_puts_a_heading_before_the_help_and_escape_clears_it(window):
    select(window, "TANK")
    press("Ctrl+F")
    write("destr")
    entries = window.findChild(FormPanel).sheet.entries
    assert entries[0] == "Destruction" and "Basics" in entries
    line = QApplication.focusWidget()
    press("Esc")
    assert line.text() == ""
