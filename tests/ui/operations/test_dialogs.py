from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QListWidget

from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.ui.operations import clone_dialog, import_dialog
from editor.ui.operations.children_tree import ChildrenTree
from editor.ui.operations.guess_list import GuessList
from tests.mods import mod_from_text, text_of
from tests.ui.driving import click, in_next_dialog, named, press, select

TANK = ObjectId(Kind.VEHICLE, "TANK")


def enter_id(dialog, name):
    field = named(dialog, "ID")
    field.selectAll()
    QTest.keyClicks(field, name)
    QTest.keyClick(field, Qt.Key.Key_Return)


def test_a_clone_with_its_own_spiral_is_one_undo_step(window):
    def fill(dialog):
        tree = dialog.findChild(ChildrenTree)
        tree.setCurrentItem(tree.findItems("RailSpark", Qt.MatchFlag.MatchRecursive)[0])
        QTest.keyClick(tree, Qt.Key.Key_Space)
        tree.findItems("Railgun", Qt.MatchFlag.MatchRecursive)[0].setText(2, "RedRail")
        enter_id(dialog, "WALKER")

    select(window, "STRIDER")
    in_next_dialog(fill)
    press("Ctrl+D")
    weapon = window.workspace.selected_object.follow("Primary")
    assert window.workspace.selection == (Kind.VEHICLE, "WALKER")
    assert (weapon.name, weapon["Warhead"]) == ("RedRail", "RailSlug")
    assert weapon.follow("AttachedParticleSystem")["HoldsWhat"] == "RailSpark2"
    window.workspace.undo_stack.undo()
    assert not window.workspace.unsaved_files


def test_a_taken_id_keeps_the_dialog_open_and_says_why(window):
    def fill(dialog):
        assert dialog.summary.toPlainText() == "Type a new ID."
        enter_id(dialog, "raider")
        refused = dialog.summary.toPlainText(), dialog.confirm.isEnabled()
        enter_id(dialog, "BADGER")
        return refused

    select(window, "TANK")
    seen = in_next_dialog(fill)
    press("F2")
    assert seen == [("Not possible: RAIDER is already the ID of a vehicle.", False)]
    assert (window.workspace.selection.name, window.workspace.selected_object.image) == ("BADGER", "TANK")


def test_a_new_object_is_selected(window):
    def fill(dialog):
        dialog.findChild(QComboBox).setCurrentText("Railgun")
        assert named(dialog, "ID").text() == "NewRailgun"
        enter_id(dialog, "Zap")

    in_next_dialog(fill)
    press("Ctrl+N")
    assert window.workspace.selection == (Kind.WEAPON, "Zap")
    assert window.workspace.selected_object["IsRailgun"]


def test_deleting_shows_the_users_and_the_crash_and_offers_a_replacement(window):
    def fill(dialog):
        seen = dialog.findChild(QListWidget).count(), dialog.confirm.text(), dialog.summary.toPlainText()
        dialog.findChild(QComboBox).setCurrentText("Piercing")
        click(dialog, "Delete anyway")
        return seen

    select(window, "Blast")
    seen = in_next_dialog(fill)
    window.menus.actions["Delete"].trigger()
    assert seen[0][:2] == (6, "Delete anyway")
    assert "Crash: Howitzer and Hailstorm will have no Warhead" in seen[0][2]
    assert window.workspace.mod.object(Kind.WEAPON, "Howitzer")["Warhead"] == "Piercing"
    assert window.workspace.selection == (Kind.WARHEAD, "Shrapnel")


def test_cancelling_changes_nothing(window):
    select(window, "TANK")
    in_next_dialog(lambda dialog: click(dialog, "Cancel"))
    press("Ctrl+D")
    assert window.workspace.undo_stack.count() == 0


def test_an_own_copy_and_an_object_from_another_mod(window):
    in_next_dialog(lambda dialog: enter_id(dialog, "Mine"))
    clone_dialog.make_own_copy(window.workspace, window, TANK, "Primary", "Cannon")
    assert (window.workspace.mod.get(TANK)["Primary"], window.workspace.selection.name) == ("Mine", "Mine")
    in_next_dialog(lambda dialog: enter_id(dialog, "GUEST"))
    import_dialog.import_object(
        window.workspace, window, mod_from_text("[VehicleTypes]\n0=TANK\n[TANK]\nCost=3\n"), TANK
    )
    assert (window.workspace.selection.name, window.workspace.selected_object["Cost"]) == ("GUEST", 3)


def test_a_rename_lists_what_it_leaves_and_follows_only_the_ticked_guesses(window):
    def fill(dialog):
        lines = dialog.findChild(GuessList)
        lines.setCurrentItem(lines.topLevelItem(0))
        QTest.keyClick(lines, Qt.Key.Key_Space)
        enter_id(dialog, "GI")
        return dialog.summary.toPlainText()

    rules = "[InfantryTypes]\n0=ALL\n[A]\nDeliver.Types=ALL\nSW.AffectsHouse=all\n[B]\nDeliver.Types=E1,ALL\n"
    window.workspace.open(mod_from_text(rules), ObjectId(Kind.INFANTRY, "ALL"))
    seen = in_next_dialog(fill)
    window.menus.actions["Rename"].trigger()
    assert text_of(window.workspace.mod) == rules.replace("ALL", "GI")
    assert seen[0].endswith("Left alone: rules.ini:5: [A] SW.AffectsHouse=all")
