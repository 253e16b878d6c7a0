import pytest

from editor.errors import Refusal
from editor.schema.kinds import Kind
from editor.table.arithmetic import Operation, plan_operation
from tests.mods import text_of
from tests.table.sheets import RULES, places, sheet_of, texts

SET, ADD, MULTIPLY, PERCENT, *_ = Operation


def changed(sheet, title, operation, typed, file=None):
    return plan_operation(sheet, places(sheet, title), operation, typed).carried_out(file)


@pytest.mark.parametrize(
    ("title", "operation", "typed", "expected"),
    [
        ("Cost", MULTIPLY, "1.1", ["886", "1320", "0"]),
        ("Cost", MULTIPLY, "0,5", ["403", "600", "0"]),
        ("Cost", PERCENT, "-10", ["725", "1080", "0"]),
        ("Cost", ADD, "50", ["855", "1250", "50"]),
        ("Cost", SET, "", ["0", "0", "0"]),
        ("Weight", MULTIPLY, "1.1", ["55%", ".55", "1.1"]),
        ("Weight", ADD, "10%", ["60%", ".6", "1.1"]),
        ("TechLevel", ADD, "1", ["3", "-1", "256"]),
        ("TurretOffset", MULTIPLY, "2", ["20", "20", "0"]),
        ("Owner", SET, "Nod, GDI", ["Nod,GDI"] * 3),
    ],
)
def test_operations(title, operation, typed, expected):
    sheet = sheet_of()
    assert texts(sheet, title, changed(sheet, title, operation, typed)) == expected


def test_only_the_values_change():
    assert text_of(changed(sheet_of(), "Cost", MULTIPLY, "2")) == RULES.replace("805", "1610").replace("1200", "2400")


def test_each_entry_of_verses_is_multiplied():
    sheet = sheet_of(Kind.WARHEAD)
    assert texts(sheet, "Verses", changed(sheet, "Verses", MULTIPLY, "0.5")) == ["50%,45%,35%,25%,0.125"]


def test_edits_go_to_the_chosen_file_and_say_when_they_are_hidden():
    sheet = sheet_of(firestorm="[JEEP]\nCost=1000\n")
    mod = changed(sheet, "Cost", MULTIPLY, "2", "firestrm.ini")
    assert (text_of(mod), texts(sheet, "Cost", mod)) == (RULES, ["1610", "2000", "0"])
    assert "will not see 1 of them" in plan_operation(sheet, places(sheet, "Cost"), ADD, "1").outcome("rules.ini")


@pytest.mark.parametrize(
    ("title", "operation", "typed", "message"),
    [
        ("Cost", MULTIPLY, "9999999999", "TANK, Cost: Cost takes a whole number"),
        ("Cost", MULTIPLY, "1e30", "plain number"),
        ("Cost", ADD, "nan", "plain number"),
        ("Cost", ADD, "1,000", "plain number"),
        ("Cost", ADD, "10%", "Change by %"),
        ("Armor", ADD, "1", "JEEP, Armor: It holds no number"),
        ("Primary", SET, "Gnu", "no Gnu"),
        ("Name", SET, "a;b", "VAN, Name: A value cannot hold a semicolon"),
        ("Shots to kill", SET, "1", "None of these cells"),
    ],
)
def test_refusals_name_the_cause(title, operation, typed, message):
    with pytest.raises(Refusal, match=message):
        changed(sheet_of(), title, operation, typed)
