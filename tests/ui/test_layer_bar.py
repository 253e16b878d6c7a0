from editor.ui.startup import open_as_remembered
from tests.storage.test_client_layout import OPTIONS, TANK
from tests.storage.test_opening import RULES, cost, folder_with
from tests.ui.driving import in_next_dialog

TWO_GAMES = {"rules.ini": RULES, "rulesmd.ini": RULES.replace("100", "2"), "ra2.mix": ""}


def choose_engine(window, label):
    box = window.layer_bar.engine
    box.setCurrentText(label)
    box.activated.emit(box.currentIndex())


def test_a_game_option_is_switched_on_and_remembered(open_window, tmp_path):
    window = open_window(folder_with(tmp_path / "mod", OPTIONS))
    menu = window.layer_bar.layers.menu()
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == "Dear.ini").trigger()
    assert (cost(window.workspace.mod), window.layer_bar.layers.text()) == (900, "Options: 1")
    assert cost(open_as_remembered(tmp_path / "mod")) == 900


def test_edits_go_to_a_game_option_that_was_opened(open_window, tmp_path):
    workspace = open_window(folder_with(tmp_path / "mod", OPTIONS) / "INI/Game Options/Cheap.ini").workspace
    workspace.set_value(TANK, "Sight", "4")
    assert workspace.unsaved_files == ["Cheap.ini"]


def test_the_window_asks_once_which_rules_to_read(window, tmp_path):
    def choose(dialog):
        dialog.setTextValue("rules.ini")
        dialog.accept()
        return dialog.comboBoxItems()

    offered = in_next_dialog(choose)
    assert window.file_actions.open(folder_with(tmp_path / "mod", TWO_GAMES))
    assert (offered, cost(window.workspace.mod)) == ([["rulesmd.ini", "rules.ini"]], 100)
    assert cost(open_as_remembered(tmp_path / "mod")) == 100


def test_an_engine_of_the_other_game_reads_its_files(open_window, tmp_path):
    window = open_window(folder_with(tmp_path / "mod", TWO_GAMES) / "rulesmd.ini")
    for label, expected in [("Red Alert 2", 100), ("Phobos", 2)]:
        choose_engine(window, label)
        assert (window.workspace.mod.profile.label, cost(window.workspace.mod)) == (label, expected)


def test_an_engine_with_other_archives_keeps_the_edits(open_window, tmp_path):
    window = open_window(folder_with(tmp_path / "mod", {"rules.ini": RULES}))
    window.workspace.set_value(TANK, "Cost", "4")
    archives = window.workspace.mod.archives
    choose_engine(window, "Vinifera")
    assert (cost(window.workspace.mod), window.workspace.undo_stack.count()) == (4, 1)
    assert window.workspace.mod.archives is not archives
