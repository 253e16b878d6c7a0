import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.errors import Refusal
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from editor.table.figures import Basis
from editor.table.pasting import plan_paste
from editor.table.sheet import Sheet
from editor.table.spreadsheet import as_csv, as_text, grid_of, guarded, plain_number, read_grid
from tests.mods import text_of
from tests.table.sheets import TANK, places, sheet_of, texts


def pasted(sheet, text, *titles, mark=".", selected=None):
    columns = [sheet.column(title) for title in titles]
    selected = selected or [(next(iter(sheet.objects)), column) for column in columns[:1]]
    return plan_paste(sheet, list(sheet.objects), columns, selected, text, mark).carried_out(None)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1\t2\r\n3\t\r\n\t\r\n\r\n", [["1", "2"], ["3", ""]]),
        ("1\n\n2\n", [["1"], [""], ["2"]]),
        ('"a ""b""\nc"\td\r\n', [['a "b"\nc', "d"]]),
        ('"Big" Joe\t5\r\n', [['"Big" Joe', "5"]]),
        ("'=1+1\t'tis\0", [["=1+1", "'tis"]]),
    ],
)
def test_clipboard_text(text, expected):
    assert read_grid(text) == expected


@given(st.text("=+-@'\"1,. a", min_size=1).filter(lambda text: text == text.strip()))
def test_any_text_survives_the_round_trip_and_is_no_formula(text):
    assert guarded(text)[0] not in "=+-@"
    assert read_grid(as_text([[guarded(text), "x"]])) == [[text, "x"]]


@pytest.mark.parametrize(
    ("text", "mark", "whole", "expected"),
    [
        ("0,75", ".", False, "0.75"),
        ("12,5 %", ",", False, "12.5%"),
        ("1,125", ",", False, "1.125"),
        ("1.125", ".", False, "1.125"),
        ("0,125", ".", False, "0.125"),
        ("1\xa0200", ",", True, "1200"),
        ("1,200,000", ".", True, "1200000"),
        ("1.200,00", ",", True, "1200"),
        ("1,200.50", ".", False, "1200.50"),
        ("1.2E+03", ".", True, "1200"),
        ("−5", ".", True, "-5"),
    ],
)
def test_numbers_as_spreadsheets_show_them(text, mark, whole, expected):
    assert plain_number(text, mark, whole=whole) == expected


@pytest.mark.parametrize(("text", "mark", "whole"), [("1,200", ".", True), ("1.200", ".", True), ("1.200", ",", False)])
def test_an_ambiguous_separator_is_named_and_not_guessed(text, mark, whole):
    with pytest.raises(Refusal, match=r"could be 1200 or 1\.2"):
        plain_number(text, mark, whole=whole)


def test_a_block_starts_at_the_selection_and_one_cell_fills_it():
    sheet = sheet_of()
    mod = pasted(sheet, "1\tTRUE\r\n\tTRUE\r\n", "Cost", "Crusher")
    assert (texts(sheet, "Cost", mod), texts(sheet, "Crusher", mod)) == (["1", "0", "0"], ["yes", "yes", "no"])
    assert "Crusher=true" in text_of(mod)
    assert texts(sheet, "Cost", pasted(sheet, "7\r\n", "Cost", selected=places(sheet, "Cost"))) == ["7"] * 3


def test_titled_cells_find_their_places_in_any_order():
    sheet = sheet_of()
    mod = pasted(sheet, "ID\tShots to kill\tcost\nvan\t3\t5\n\nTANK\t9\t6\n")
    assert texts(sheet, "Cost", mod) == ["6", "1200", "5"]


def test_bad_cells_are_all_named():
    with pytest.raises(Refusal) as refusal:
        pasted(sheet_of(), "ID\tCost\tCrusher\tPrice\nTANK\t#REF!\tno\nJEEP\t1.5\tnever\nBUS\t1\tno\n")
    named = [line.partition(":")[0] for line in str(refusal.value).splitlines()[2:]]
    assert named == ["Price", "BUS", "TANK, Cost", "JEEP, Cost", "JEEP, Crusher"]


def test_a_block_that_does_not_fit_is_refused():
    with pytest.raises(Refusal, match="4 rows"):
        pasted(sheet_of(), "1\n2\n3\n4\n", "Cost")


def test_shared_art_takes_one_value():
    sheet = sheet_of()
    assert texts(sheet, "TurretOffset", pasted(sheet, "10\n12\n", "TurretOffset")) == ["12", "12", "0"]
    with pytest.raises(Refusal, match=r"TANK shares \[TANK\]"):
        pasted(sheet, "11\n12\n", "TurretOffset")


def test_csv_suits_the_users_excel():
    sheet = sheet_of()
    columns = [sheet.column(title) for title in ("Name", "Weight", "PrimaryFireFLH")]
    data = as_csv(grid_of(sheet, list(sheet.objects), columns, ",", headed=True), ",")
    assert data.decode().split("\r\n") == [
        "\ufeffID;Name;Weight;PrimaryFireFLH",
        "TANK;Heavy Tank;50%;'100,100,100",
        "JEEP;;,5;'100,100,100",
        "VAN;'=1+1;1;'0,0,0",
        "",
    ]
    assert as_csv(grid_of(sheet, [TANK], [sheet.column("Owner")], ".", headed=True), ".").endswith(b"TANK,GDI\r\n")


@pytest.mark.parametrize("mark", ".,")
@pytest.mark.parametrize("kind", [Kind.VEHICLE, Kind.WEAPON, Kind.WARHEAD, Kind.PARTICLE, Kind.SETTINGS])
def test_every_column_of_a_real_mod_comes_back_unchanged(corpus, kind, mark):
    sheet = Sheet(open_mod(corpus / "cncnet-ts"), (kind,), Basis(20))
    text = as_text(grid_of(sheet, list(sheet.objects), list(sheet.columns.values()), mark, headed=True))
    assert pasted(sheet, text, mark=mark) is sheet.mod


def test_a_very_long_run_of_spaces_is_no_number():
    """With a pattern that backtracks, this takes hours."""
    text = "1" + " " * 2_000_000 + "x"
    assert plain_number(text, ".", whole=True) == text
