"""The texts of the string tables, in the window and among the problems."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.checks.incremental import IncrementalChecker
from editor.mod.strings import strings_of
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from tests.assets.writers import csf_bytes, write_yuris_revenge
from tests.ui.driving import field, press, select, type_value, write

RULES = """[VehicleTypes]
0=CAR
1=VAN
2=BUS
[CAR]
UIName=Name:Car
Name=Old wreck
[VAN]
UIName=Name:Van
[BUS]
UIName=NOSTR:Night bus
"""
TABLE = csf_bytes({"NAME:CAR": "Swift  <b>Roadster", "Name:Other": "Other"})


@pytest.fixture
def game(tmp_path):
    return write_yuris_revenge(tmp_path / "game", RULES, language={"RA2MD.CSF": TABLE})


def heading(window):
    return window.form.heading.accessibleName()


def label_problems(folder, engine):
    checker = IncrementalChecker(open_mod(folder, engine))
    checker.work()
    found = (problem for problem in checker.problems() if problem.code in ("missing-label", "bad-string-table"))
    return [problem.section or problem.message.split()[0] for problem in found]


def test_the_list_and_go_to_find_an_object_by_its_text(open_window, game):
    window = open_window(game)
    press("Ctrl+L")
    write("roadster")
    press("Return")
    assert heading(window) == "Swift <b>Roadster · CAR · vehicle · Old wreck"
    window.browser.filter.clear()
    for words in ("swift", "wreck"):
        select(window, "VAN")
        press("Ctrl+P")
        QTest.keyClicks(QApplication.activePopupWidget().query, words + "\r")
        assert window.workspace.selection == (Kind.VEHICLE, "CAR")


def test_a_changed_table_is_read_on_return_to_the_window(open_window, game):
    window = open_window(game)
    select(window, "VAN")
    assert heading(window) == "VAN · vehicle"
    (game / "ra2md.csf").write_bytes(csf_bytes({"Name:Van": "Bread van"}))
    QApplication.instance().applicationStateChanged.emit(Qt.ApplicationState.ApplicationActive)
    assert heading(window) == "Bread van · VAN · vehicle"
    assert window.browser.view.currentIndex().data() == "VAN  Bread van"


def test_the_field_shows_the_text_of_its_label(open_window, game):
    window = open_window(game)
    select(window, "VAN")
    type_value(window, "UIName", "name:other")
    assert field(window, "UIName").parent().meaning.text() == "“Other”"


@pytest.mark.parametrize(("engine", "texts"), [("yr", ["Other", None, None]), ("ares", ["Later", "Van", "Bus"])])
def test_ares_adds_tables_and_plain_text(game, engine, texts):
    (game / "stringtable02.csf").write_bytes(csf_bytes({"Name:Other": "Earlier", "Name:Van": "Van"}))
    (game / "stringtable10.csf").write_bytes(csf_bytes({"Name:Other": "Later"}, language=-1))
    (game / "stringtable11.csf").write_bytes(csf_bytes({"Name:Other": "Andere"}, language=2))
    strings = strings_of(open_mod(game, engine))
    assert [strings.text(label) for label in ("Name:Other", "Name:Van", "NOSTR:Bus")] == texts


def test_ares_reads_its_own_table_in_any_language_and_then_that_of_the_game(game):
    (game / "ares.csf").write_bytes(csf_bytes({"Name:Van": "Van", "Name:Bus": "Coach"}, language=9))
    (game / "ares_us.csf").write_bytes(csf_bytes({"Name:Bus": "Bus"}))
    (game / "ares_ge.csf").write_bytes(csf_bytes({"Name:Bus": "Omnibus"}, language=-1))
    strings = strings_of(open_mod(game, "ares"))
    assert (strings.text("Name:Van"), strings.text("Name:Bus"), strings.faults) == ("Van", "Bus", [])


def test_a_missing_label_is_a_problem_only_when_every_table_is_at_hand(game):
    assert label_problems(game, "yr") == ["VAN", "BUS"]
    assert label_problems(game, "ares") == ["VAN"]
    (game / "stringtable00.csf").write_bytes(TABLE[:-9])
    assert label_problems(game, "ares") == ["STRINGTABLE00.CSF"]
    (game / "stringtable00.csf").write_bytes(TABLE)
    (game / "langmd.mix").unlink()
    assert label_problems(game, "ares") == []
