import pytest

from editor.errors import Refusal
from editor.folders import SAMPLE_MOD
from editor.mod.editing import set_value
from editor.mod.records import ObjectId
from editor.previews.simulate import simulate
from editor.schema.kinds import TECHNOS, Kind
from editor.storage.opening import open_mod
from editor.table.arithmetic import Operation, plan_operation
from editor.table.columns import ROW_SETS, figure_columns
from editor.table.figures import Basis
from editor.table.filters import filtered
from editor.table.sheet import MEANT_TO_BE_BUILT, Sheet
from tests.table.sheets import JEEP, RULES, TANK, VAN, places, sheet_of, texts


def test_cells_show_what_is_written_or_else_the_default():
    sheet = sheet_of()
    assert [sheet.cell(row, sheet.column("Cost"))[:3] for row in (TANK, VAN)] == [("805", 805, False), ("0", 0, True)]
    assert texts(sheet, "Mystery") == ["", "", "7"]
    assert texts(sheet, "TurretOffset") == ["10", "10", "0"]


def test_sorting_is_by_number_with_empty_cells_last():
    sheet = sheet_of()
    assert sheet.in_order(sheet.objects, sheet.column("Cost"), descending=True) == [JEEP, TANK, VAN]
    for descending in (False, True):
        assert sheet.in_order(sheet.objects, sheet.column("Name"), descending)[-1] == JEEP


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Cost > 800", [TANK, JEEP]),
        ("cost>800 and cost<=805", [TANK]),
        ("heavy Cost > 0, Owner = gdi", [TANK]),
        ("Owner != GDI", [VAN]),
        ("Weight = 0,5", [TANK, JEEP]),
        ("Crusher = true", [TANK]),
        ('Name = "heavy tank"', [TANK]),
        ("DPS vs heavy >= 25", [TANK]),
        ("Mystery = 7", [VAN]),
        ("gun", [TANK]),
        ("Cost >", [TANK, JEEP, VAN]),
    ],
)
def test_filters(text, expected):
    sheet = sheet_of()
    assert filtered(sheet, list(sheet.objects), text, [sheet.column("Primary")]) == expected


@pytest.mark.parametrize("text", ["Price > 5", "> 5", "Cost > much", "Cost > 1,200", "Armor > 3", "Cost > nan"])
def test_a_filter_that_makes_no_sense_says_so(text):
    with pytest.raises(Refusal):
        filtered(sheet_of(), [TANK], text, [])


def test_a_warhead_belongs_to_the_owners_of_what_fires_it():
    sheet = sheet_of(Kind.WARHEAD)
    assert [len(sheet.owned_by(list(sheet.objects), house)) for house in ("GDI", "Nod")] == [1, 0]


@pytest.mark.parametrize(("level", "kept"), [("3", True), ("-1", False)])
def test_rows_are_narrowed_to_what_is_meant_to_be_built(level, kept):
    sheet = Sheet(set_value(sheet_of().mod, TANK, "TechLevel", level), (Kind.VEHICLE,), Basis(20))
    assert sheet.owned_by([TANK], MEANT_TO_BE_BUILT) == [TANK] * kept


def test_the_figures_of_a_unit():
    sheet = sheet_of()
    expected = {
        **{"Primary.ROF": "39", "Weapon range": "0.00", "Strength per 1000": "497", "DPS vs heavy per 1000": "31.1"},
        **{"Duel": "draw", "Equal credits": "1.00"},
    }
    assert {title: texts(sheet, title)[0] for title in expected} == expected
    assert texts(sheet, "Duel")[1] == "loses 100%"
    assert filtered(sheet, list(sheet.objects), "DPS vs heavy per 1000 > 30 Primary.ROF = 39", []) == [TANK]


def test_infantry_and_aircraft_have_figures():
    sheet = sheet_of(Kind.INFANTRY, Kind.AIRCRAFT, rules=RULES.replace("[JET]", "[JET]\nAmmo=2"))
    assert texts(sheet, "DPS vs none") == ["≈50.0", "1000/sortie"]
    assert texts(sheet, "Seconds to kill") == ["≈14.0", "1 sortie"]
    assert texts(sheet, "Sortie vs heavy") == ["", "500"]


def test_a_weapon_that_two_rows_share_is_changed_once():
    sheet = sheet_of(*TECHNOS)
    edited = plan_operation(sheet, places(sheet, "Primary.ROF"), Operation.ADD, "1").carried_out(None)
    assert edited.object(Kind.WEAPON, "Gun")["ROF"] == 40


def test_lists_are_changed_name_by_name():
    sheet = sheet_of()

    def owners(operation, typed):
        mod = plan_operation(sheet, places(sheet, "Owner"), operation, typed).carried_out(None)
        return [mod.get(row)["Owner"] for row in sheet.objects]

    assert owners(Operation.INCLUDE, "nod") == owners(Operation.ADD, "Nod") == [("GDI", "Nod")] * 2 + [("Nod",)]
    assert owners(Operation.EXCLUDE, "GDI") == [(), ("Nod",), ("Nod",)]
    with pytest.raises(Refusal, match="no Martians"):
        owners(Operation.INCLUDE, "Martians")


def test_red_alert_2_has_its_own_armours_and_numbered_weapons_and_an_approximate_pace():
    rules = RULES.replace("Primary=Gun", "TurretCount=1\nWeaponCount=1\nWeapon1=Gun", 1).rstrip() + ",50%" * 6 + "\n"
    sheet = sheet_of(rules=rules, engine="yr")
    expected = {"Weapon1": "Gun", "Primary.ROF": "39", "Damage vs special_2": "50", "DPS vs steel": "≈25.0"}
    assert {title: texts(sheet, title)[0] for title in expected} == expected


def test_figures():
    sheet = sheet_of(Kind.WEAPON)
    expected = {"Damage vs wood": "89", "Frames a shot": "40.0", "DPS vs heavy": "25.0", "Shots to kill": "8"}
    assert {title: texts(sheet, title)[0] for title in expected} == expected
    assert texts(sheet, "Seconds to kill") == ["14.0"]


@pytest.mark.parametrize(
    ("sheet", "row", "title", "reason"),
    [
        (sheet_of(*TECHNOS), JEEP, "Shots to kill", "no weapon"),
        (sheet_of(target=ObjectId(Kind.AIRCRAFT, "JET")), TANK, "Shots to kill", "aircraft in flight"),
        (sheet_of(rules=RULES.replace("ROF=39", "UseFireParticles=yes")), TANK, "Damage vs none", "flames"),
        (sheet_of(rules=RULES.replace("Crusher=true", "Ammo=2")), TANK, "Seconds to kill", "Ammo"),
        (sheet_of(rules=RULES.replace("Damage=100", "Damage=-5")), TANK, "Shots to kill", "never"),
        (sheet_of(), VAN, "Strength per 1000", "no Cost"),
    ],
)
def test_where_there_is_no_figure_the_cell_says_why(sheet, row, title, reason):
    cell = sheet.cell(row, sheet.column(title))
    assert (cell.text, cell.number) == ("", None)
    assert reason in cell.note


@pytest.mark.parametrize(
    ("more", "damage", "shots"),
    [
        ("", "100", "4"),
        (",50%", "50", "8"),
        (",50%\nModifier.Shield=25%", "25", "16"),
        ("\nModifier.Shield=0.1", "10", "40"),
    ],
)
def test_an_added_armour_takes_the_share_that_the_warhead_gives_it(more, damage, shots):
    rules = "[ArmorTypes]\n0=Shield\n" + RULES.replace("Armor=heavy", "Armor=Shield").rstrip() + more + "\n"
    sheet = sheet_of(Kind.WEAPON, rules=rules, engine="vinifera")
    assert texts(sheet, "Damage vs Shield") + texts(sheet, "Shots to kill") == [damage, shots]
    assert texts(sheet, "Damage vs none") == ["100"]


def test_the_figures_are_those_of_the_command_line():
    sheet = Sheet(open_mod(SAMPLE_MOD), (Kind.WEAPON,), Basis(20))
    armours = ("none", "wood", "light", "heavy", "concrete")
    for row, weapon in sheet.objects.items():
        fields, _ = simulate(weapon, None)
        assert (fields["damage"] or [None] * 5) == [
            sheet.cell(row, sheet.column(f"Damage vs {armour}")).number for armour in armours
        ]
        assert fields["frames_per_shot"] == sheet.cell(row, sheet.column("Frames a shot")).number


@pytest.mark.parametrize("name", ["stock-ts", "ti-globotech", "yr-ares"])
def test_every_kind_of_a_real_mod_fills_its_starting_columns(corpus, name):
    mod = open_mod(corpus / name)
    target = mod.objects(Kind.VEHICLE)[1].id
    for kinds in ROW_SETS.values():
        sheet = Sheet(mod, kinds, Basis(20, target=target))
        for title in (
            *sheet.starting_titles,
            *(each.title for each in figure_columns(mod, kinds)),
        ):
            assert len(sheet.in_order(sheet.objects, sheet.columns[title], descending=False)) == len(sheet.objects)
