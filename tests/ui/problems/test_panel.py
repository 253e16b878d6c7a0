import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from editor.checks.incremental import same_problems
from editor.checks.problem import Severity
from editor.checks.run import find_problems
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.ui.problems.live import LiveChecks
from editor.ui.problems.model import MESSAGE
from editor.ui.problems.panel import ProblemsPanel
from editor.ui.workspace import Workspace
from tests.checks.cases import GUN, VOXEL
from tests.mods import mod_from_text, text_of
from tests.ui.driving import click, in_next_dialog

TIRE = ObjectId(Kind.VOXEL_ANIM, "TIRE")
RULES = (VOXEL + "MaxXYVel=0|[General]|RepairStep 5|[Warheads]|0=AP|[AP]|Spread=0|").replace("|", "\n")


@pytest.fixture
def workspace(qapp):
    return Workspace(mod_from_text(RULES))


@pytest.fixture
def settle(qtbot, workspace):
    live = LiveChecks(workspace, workspace)
    return lambda: qtbot.waitUntil(lambda: not live.busy)


@pytest.fixture
def panel(qtbot, workspace, settle):
    panel = ProblemsPanel(workspace)
    qtbot.addWidget(panel)
    with qtbot.waitActive(panel):
        panel.show()
        panel.activateWindow()
    settle()
    return panel


def codes(problems):
    return [problem.code for problem in problems]


def click_row(qtbot, panel, row):
    place = panel.table.visualRect(panel.rows.index(row, MESSAGE)).center()
    qtbot.mouseClick(panel.table.viewport(), Qt.MouseButton.LeftButton, pos=place)


def test_notes_are_hidden_until_asked_for(panel):
    assert codes(panel.rows.items) == ["debris-sideways-speed", "line-without-equals"]
    assert panel.shown[Severity.NOTE].text() == "Notes (1)"
    panel.shown[Severity.NOTE].click()
    assert codes(panel.rows.items)[-1] == "zero-spread"


def test_the_filter_keeps_rows_that_hold_every_word(qtbot, panel):
    qtbot.keyClicks(panel.filter, "tire maxxy")
    assert codes(panel.rows.items) == ["debris-sideways-speed"]
    qtbot.keyClicks(panel.filter, "z")
    assert panel.nothing.isVisible()
    assert panel.nothing.text() == "No problem matches the filter."


def test_a_click_goes_to_the_field_or_else_to_the_line(qtbot, panel, workspace):
    with qtbot.waitSignal(workspace.key_requested) as asked:
        click_row(qtbot, panel, 0)
    assert (workspace.selection, asked.args[0].name) == (TIRE, "MaxXYVel")
    with qtbot.waitSignal(workspace.line_requested) as asked:
        click_row(qtbot, panel, 1)
    assert asked.args == ["rules.ini", 12]


def test_fixing_one_after_another_by_mouse_and_key(qtbot, panel, workspace, settle):
    click_row(qtbot, panel, 0)
    qtbot.mouseClick(panel.fix_button, Qt.MouseButton.LeftButton)
    settle()
    assert panel.current.code == "line-without-equals"
    panel.table.setFocus()
    qtbot.keyClick(panel.table, Qt.Key.Key_Return, Qt.KeyboardModifier.AltModifier)
    settle()
    assert text_of(workspace.mod) == RULES.replace("Vel=0", "Vel=0.5").replace("Step 5", "Step=5")
    assert workspace.undo_stack.count() == 2
    assert panel.nothing.text().startswith("No crashes, errors or warnings.")


def test_a_problem_is_copied_as_the_command_prints_it(qtbot, panel):
    click_row(qtbot, panel, 0)
    qtbot.keyClick(panel.table, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert QApplication.clipboard().text() == str(panel.current)


def test_problems_follow_typing_undo_and_another_mod(qtbot, workspace, settle):
    settle()
    with qtbot.waitSignal(workspace.problems_changed):
        workspace.set_value(TIRE, "MaxXYVel", "5")
    assert workspace.problems_of(TIRE) == ()
    workspace.undo_stack.undo()
    settle()
    assert same_problems(workspace.problems, find_problems(workspace.mod))
    assert codes(workspace.problems_of(TIRE)) == ["debris-sideways-speed"]
    workspace.open(mod_from_text(GUN.replace("|", "\n").replace("Warhead=AP\n", "")))
    settle()
    assert codes(workspace.problems)[0] == "no-warhead"


def test_an_edit_that_changes_no_problem_disturbs_no_view(qtbot, workspace, settle):
    settle()
    with qtbot.assertNotEmitted(workspace.problems_changed):
        workspace.set_value(TIRE, "Elasticity", "0.5")
        settle()


def test_a_long_fix_is_told_beside_the_message_and_not_on_its_button(qtbot, panel, workspace, settle):
    rules = "[Warheads]\n0=AP\n[AP]\nVerses=50%,50%,50%,50%,50%\n"
    workspace.open(mod_from_text(rules, firestorm="[AP]\nSpread=2\n"))
    settle()
    click_row(qtbot, panel, codes(panel.rows.items).index("reset-by-layer"))
    assert panel.fix_button.text() == "Fix"
    assert panel.detail.text().endswith(f"Fix: {panel.current.fix.label}.")


@pytest.mark.parametrize(("button", "vehicles"), [("Cancel", ["TANK", "JUGG"]), ("Fix", ["TANK", "BIKE", "JUGG"])])
def test_a_fix_with_side_effects_shows_them_first(qtbot, panel, workspace, settle, button, vehicles):
    def answer(dialog):
        text = dialog.summary.toPlainText()
        click(dialog, button)
        return text

    rules = "[VehicleTypes]\n0=TANK\n[BIKE]\nCrusher=yes\nCrateGoodie=yes\n"
    workspace.open(mod_from_text(rules, firestorm="[VehicleTypes]\n0=JUGG\n"))
    settle()
    click_row(qtbot, panel, codes(panel.rows.items).index("unlisted-type"))
    assert "renumbering" in panel.detail.text()
    seen = in_next_dialog(answer)
    panel.fix_button.click()
    assert "renumbered: 1 vehicle from JUGG on" in seen[0]
    assert [obj.name for obj in workspace.mod.objects(Kind.VEHICLE)] == vehicles
