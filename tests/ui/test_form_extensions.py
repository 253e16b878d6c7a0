import pytest
from PySide6.QtCore import QUrl

from editor.schema.kinds import Kind
from editor.ui.form.remarks import remarks_on
from editor.ui.form.row_menu import row_menu
from tests.ui.driving import field, press

HEIRS = """[ArmorTypes]
5=paper
[VehicleTypes]
0=TANK
1=BIG
[TANK]
Strength=350
Cost=700
Soylent=5
[BIG]
$Inherits=TANK
Strength=500
[BuildingTypes]
0=LAMP
[LAMP]
Strength=1
"""
GUNS = """[Countries]
0=YuriCountry
[VehicleTypes]
0=FV
[FV]
TurretCount=1
WeaponCount=2
Weapon1=A
EliteWeapon1=AE
Weapon2=B
"""


@pytest.fixture
def open_text(open_window, tmp_path):
    def open_on(files, kind, name):
        for file, text in files.items():
            (tmp_path / file).write_text(text)
        window = open_window(tmp_path)
        window.workspace.select(window.workspace.mod.object(kind, name).id)
        return window

    return open_on


def test_the_parent_is_at_the_top_and_lists_its_heir(open_text):
    window = open_text({"rules.ini": HEIRS}, Kind.VEHICLE, "BIG")
    form = window.form
    assert form.parents.isVisible()
    assert ">TANK</a>" in form.parents.text()
    for key, note in (("Cost", "inherited from [TANK]"), ("Strength", "Overrides 350 in [TANK]")):
        field(window, key)
        assert note in form.sheet.focused_row.toolTip()
    form.parents.linkActivated.emit("0")
    assert (window.workspace.selection.name, form.parents.isVisible()) == ("TANK", False)
    assert "BIG (heir)" in form.details.toPlainText()
    form.details.anchorClicked.emit(QUrl("0"))
    assert window.workspace.selection.name == "BIG"


def test_an_extensions_key_is_marked_and_an_unknown_default_says_so(open_text):
    window = open_text({"rules.ini": HEIRS}, Kind.VEHICLE, "TANK")
    assert "Production · Vinifera" in window.form.sheet.entries
    window.workspace.select(window.workspace.mod.object(Kind.BUILDING, "LAMP").id)
    assert field(window, "WallOwner").text() == "unknown"
    assert "Needs Vinifera." in window.form.details.toPlainText()


def choose(window, key, caption):
    field(window, key)
    menu = row_menu(window.workspace, window.form.sheet.focused_row)
    next(action for action in menu.actions() if action.text().startswith(caption)).trigger()


@pytest.mark.parametrize(
    ("caption", "rules", "art"),
    [
        ("Move this entry down", {"WeaponCount": "2", "Weapon1": "B", "Weapon2": "A", "EliteWeapon2": "AE"}, "2"),
        ("Add", {"WeaponCount": "3", "Weapon1": "A", "EliteWeapon1": "AE", "Weapon3": "B"}, "1"),
        ("Remove this entry", {"WeaponCount": "1", "Weapon1": "B"}, None),
    ],
)
def test_numbered_keys_edit_as_a_list_in_one_step(open_text, caption, rules, art):
    window = open_text({"rulesmd.ini": GUNS, "artmd.ini": "[FV]\nVoxel=yes\nWeapon1FLH=1,2,3\n"}, Kind.VEHICLE, "FV")
    choose(window, "Weapon1", caption)
    mod = window.workspace.mod
    assert dict(mod.layers[0].section("FV")) == {"TurretCount": "1", **rules}
    assert dict(mod.art.section("FV")) == {"Voxel": "yes"} | ({f"Weapon{art}FLH": "1,2,3"} if art else {})
    press("Ctrl+Z")
    assert not window.isWindowModified()


def test_a_list_is_left_alone_when_another_unit_shares_its_art(open_text):
    rules = GUNS.replace("0=FV", "0=FV\n1=TWIN") + "[TWIN]\nImage=FV\n"
    window = open_text({"rulesmd.ini": rules, "artmd.ini": "[FV]\nWeapon1FLH=1,2,3\n"}, Kind.VEHICLE, "FV")
    choose(window, "Weapon1", "Move this entry down")
    assert not window.isWindowModified()


def test_a_stock_key_in_the_wrong_case_says_so_under_its_field(qtbot, open_text):
    window = open_text({"rulesmd.ini": GUNS + "Maxdebris=3\n"}, Kind.VEHICLE, "FV")
    workspace, unit = window.workspace, window.workspace.selected_object
    qtbot.waitUntil(lambda: bool(workspace.problems))
    assert "the game reads MaxDebris" in remarks_on(workspace, unit, unit.key("Maxdebris")).note
