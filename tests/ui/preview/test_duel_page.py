import json

from editor.cli import main
from editor.previews.overview_relations import relations_of
from editor.ui import preferences
from editor.ui.preview.duel_page import DuelPage
from editor.ui.preview.panel import PreviewPanel
from tests.ui.driving import select, type_value
from tests.ui.table.test_table import choose


def open_duel(window, name):
    select(window, name)
    window.findChild(PreviewPanel).turn_to("Duel")
    return window.findChild(DuelPage)


def test_an_edit_turns_the_duel_and_leaves_the_saved_one_as_a_ghost(window):
    page = open_duel(window, "TANK")
    assert page.opponent.chosen.name != "TANK"
    saved = page.chart.curves
    assert (len(saved), page.chart.ghosts) == (2, [])
    type_value(window, "Strength", "9000")
    assert "of 9,000 health" in page.sentence.text()
    assert [curve.tolist() for curve in page.chart.ghosts] == [curve.tolist() for curve in saved]
    window.workspace.save()
    type_value(window, "Strength", "8000")
    assert page.chart.ghosts[0][0].tolist() == [0, 9000]


def test_the_chosen_opponent_stays_and_the_command_line_agrees(window, sample, capsys):
    page = open_duel(window, "TANK")
    choose(page.opponent, "RAIDER")
    assert preferences.recall_for(sample, "duel_opponent", [])[-1] == "RAIDER"
    assert main(["duel", str(sample), "tank", "RAIDER", "--json"]) == 0
    seconds, health = page.chart.curves[0][-1]
    frame = round(seconds * window.workspace.frames_per_second)
    assert json.loads(capsys.readouterr().out) == {"winner": "TANK", "frame": frame, "health": health}
    select(window, "MORTAR")
    assert page.opponent.chosen.name == "RAIDER"


def test_a_rank_goes_to_its_own_side(window):
    page = open_duel(window, "TANK")
    window.workspace.set_value(window.workspace.selection, "VeteranAbilities", "STRONGER,FIREPOWER")
    choose(page.opponent, "TANK")
    choose(page.ranks[0], "Veteran")
    assert [curve[-1][1] > 0 for curve in page.chart.curves] == [True, False]


def test_a_fight_with_no_result_says_what_to_compare_instead(window):
    page = open_duel(window, "TANK")
    window.workspace.set_value(window.workspace.selected_object.follow("Primary").id, "Warhead", "")
    assert "has no result" in page.sentence.text() and "left out of “Beats”" in page.notes.text()
    fights = relations_of(window.workspace.selected_object, lambda: None)["For equal credits, by estimate"]
    assert fights[-1][0] == "No estimate" and "damage a second instead" in fights[-1][1][0]


def test_the_command_refuses_what_is_no_unit(sample, capsys):
    assert main(["duel", str(sample), "TANK", "General"]) == 2
    assert "no unit or building General" in capsys.readouterr().err
