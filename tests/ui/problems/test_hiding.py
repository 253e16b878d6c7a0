"""Dismissed and inherited problems, in the real window."""

import json

import pytest
from PySide6.QtCore import Qt

from editor.checks.dismissals import Dismissals, load_dismissals
from editor.checks.problem import Severity
from editor.checks.run import find_problems
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from editor.ui.problems.live import LiveChecks
from editor.ui.problems.model import MESSAGE, SECTION
from editor.ui.problems.panel import ProblemsPanel
from editor.ui.workspace import Workspace
from tests.assets.writers import mix_bytes

TANK = ObjectId(Kind.VEHICLE, "TANK")
RULES = "[VehicleTypes]\n0=TANK\n[TANK]\nCost=x\nArmor=hevy\n"


@pytest.fixture
def panel_of(qtbot):
    def make(folder):
        workspace = Workspace(open_mod(folder))
        live, panel = LiveChecks(workspace, workspace), ProblemsPanel(workspace)
        qtbot.addWidget(panel)
        with qtbot.waitActive(panel):
            panel.show()
            panel.activateWindow()
        panel.settle = lambda: qtbot.waitUntil(lambda: not live.busy)
        panel.settle()
        return panel, workspace

    return make


def keys(problems):
    return [problem.key for problem in problems]


def choose(panel, row):
    panel.table.setCurrentIndex(panel.rows.index(row, MESSAGE))


def test_a_dismissal_outlasts_a_restart_and_moved_lines_and_can_be_taken_back(qtbot, tmp_path, panel_of):
    (tmp_path / "rules.ini").write_text(RULES)
    panel, workspace = panel_of(tmp_path)
    assert not panel.hidden_button.isVisible()
    choose(panel, 0)
    panel.dismiss_button.click()
    assert keys(panel.rows.items) == keys(workspace.problems) == keys(workspace.problems_of(TANK)) == ["Armor"]
    assert keys(find_problems(workspace.mod)) == ["Cost", "Armor"]

    (tmp_path / "rules.ini").write_text("; Moved\n\n" + RULES)
    panel, workspace = panel_of(tmp_path)
    assert (keys(panel.rows.items), panel.hidden_button.text()) == (["Armor"], "Hidden (1)")
    panel.dismissed.trigger()
    choose(panel, 0)
    assert (keys(panel.rows.items), panel.dismiss_button.text()) == (["Cost"], "Bring back")
    panel.table.setFocus()
    qtbot.keyClick(panel.table, Qt.Key.Key_Delete, Qt.KeyboardModifier.AltModifier)
    assert keys(panel.rows.items) == keys(workspace.problems) == ["Cost", "Armor"]


def test_a_new_mistake_in_a_dismissed_line_shows(qtbot, tmp_path, panel_of):
    (tmp_path / "rules.ini").write_text(RULES)
    panel, workspace = panel_of(tmp_path)
    choose(panel, 0)
    panel.dismiss_button.click()
    workspace.set_value(TANK, "Cost", "y")
    panel.settle()
    assert keys(panel.rows.items) == ["Cost", "Armor"]


def test_two_windows_keep_each_others_dismissals(qtbot, tmp_path, panel_of, user_data):
    (tmp_path / "rules.ini").write_text(RULES)
    for row, (panel, _) in enumerate([panel_of(tmp_path), panel_of(tmp_path)]):
        choose(panel, row)
        panel.dismiss_button.click()
    (record,) = (user_data / "dismissed").iterdir()
    stored = json.loads(record.read_text())
    assert (stored["version"], {one["key"] for one in stored["problems"]}) == (1, {"Cost", "Armor"})
    for damaged in ("", "[]", '{"problems": [3]}', '{"problems": [{"code": []}]}'):
        record.write_text(damaged)
        assert load_dismissals(tmp_path) == Dismissals()


@pytest.mark.parametrize("original", ["stock", "base"])
def test_problems_that_the_original_has_too_can_be_hidden(qtbot, tmp_path, panel_of, original):
    if original == "stock":
        (tmp_path / "TIBSUN.MIX").write_bytes(
            mix_bytes({"LOCAL.MIX": mix_bytes({"RULES.INI": RULES.encode(), "ART.INI": b""})})
        )
        (tmp_path / "rules.ini").write_text("\n" + RULES + "Sight=x\n")
    else:
        (base := tmp_path / "INI" / "Base").mkdir(parents=True)
        (base / "theirs.ini").write_text(RULES)
        (base / "rules.ini").write_text("[INISystem]\nBasedOn=theirs.ini\n[TANK]\nSight=x\n")
    panel, workspace = panel_of(tmp_path)
    assert (len(panel.rows.items), panel.inherited.text()[-3:]) == (3, "(2)")
    panel.inherited.trigger()
    assert keys(panel.rows.items) == keys(workspace.problems_of(TANK)) == ["Sight"]
    assert keys(panel_of(tmp_path)[0].rows.items) == ["Sight"]


def test_many_notes_about_one_key_share_a_row(qtbot, tmp_path, panel_of):
    huts = "[BuildingTypes]\n" + "".join(f"{n}=H{n}\n" for n in range(4))
    (tmp_path / "rules.ini").write_text(huts + "".join(f"[H{n}]\nIsBase=yes\n" for n in range(4)))
    panel, _ = panel_of(tmp_path)
    panel.shown[Severity.NOTE].click()
    assert (keys(panel.rows.items), panel.rows.index(0, SECTION).data()) == (["IsBase"], "4 places")
    choose(panel, 0)
    panel.unfold_button.click()
    assert keys(panel.rows.items) == ["IsBase"] * 4
    panel.filter.clear()
    panel.dismiss_button.click()
    assert (panel.rows.items, panel.hidden_button.text()) == ([], "Hidden (4)")


def test_an_unlisted_sound_has_one_row(tmp_path, panel_of):
    units = "".join(f"[U{n}]\nVoiceDie=POP,POP2\n" for n in range(3))
    (tmp_path / "rules.ini").write_text("[VehicleTypes]\n0=U0\n1=U1\n2=U2\n" + units)
    (tmp_path / "sound.ini").write_text("[SoundList]\n0=HUM\n")
    panel, _ = panel_of(tmp_path)
    rows = [row for row, problem in enumerate(panel.rows.items) if problem.code == "unknown-sound"]
    assert [panel.rows.index(row, SECTION).data() for row in rows] == ["3 places"] * 2
    choose(panel, rows[0])
    panel.unfold_button.click()
    assert keys(panel.rows.items) == ["VoiceDie"] * 3
