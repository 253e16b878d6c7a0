"""The Overview page, and which page the dock turns to."""

from PySide6.QtWidgets import QFrame, QLabel

from editor.folders import YR_SAMPLE_MOD
from editor.mod.editing import set_value
from editor.mod.records import ObjectId
from editor.previews import overview_relations
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from editor.ui import preferences
from tests.ui.driving import field, named, press, select, type_value, write
from tests.ui.preview.helpers import turn_to


def tab(window):
    return window.preview.tabs.tabText(window.preview.tabs.currentIndex())


def words(qtbot, window):
    """All that the page says, once the slow part is there."""
    view = named(window.preview, "Overview")
    qtbot.waitUntil(lambda: not (view.pause.isActive() or view.background.busy), timeout=60_000)
    shown = [part for part in view.findChildren(QFrame) if part.isVisibleTo(view)]
    texts = (part.text() if isinstance(part, QLabel) else part.toPlainText() for part in shown)
    return " ".join(" ".join(texts).split())


def follow_first_link(window):
    named(window.preview, "Key facts").setFocus()
    press("Tab")
    press("Return")


def rewrite(folder, old, new):
    rules = folder / "rules.ini"
    assert old.encode() in rules.read_bytes()
    rules.write_bytes(rules.read_bytes().replace(old.encode(), new.encode()))


def test_a_unit_opens_on_its_figures_its_fights_and_its_way(qtbot, window):
    select(window, "TANK")
    said, view = words(qtbot, window), named(window.preview, "Overview")
    assert (
        "Cost 800 credits Build time 35.1 s Health 400 Armour heavy Speed ≈1.8 cells/s Turning 141°/s Sight 6 cells"
        in said
    )
    assert "Range 6 cells with Cannon" in said
    assert "Beats Hailstorm Launcher HAILER" in said and "Loses to Trooper" in said
    assert "GDI, Nod Training Camp CAMP → Vehicle Works WORKS" in said
    assert named(view, "Damage a second").accessibleDescription().startswith("none: 7.5, wood: 16.1, light: 20")
    assert view.canvas.isVisible() and view.cameo.isVisible()
    window.workspace.set_game_speed(2)
    assert "Build time 23.4 s" in words(qtbot, window)
    window.workspace.set_value(ObjectId(Kind.VEHICLE, "HAILER"), "Strength", "90000")
    assert "Hailstorm Launcher" in words(qtbot, window).partition("Loses to")[2]


def test_an_edit_shows_beside_the_saved_values_until_it_is_saved(qtbot, window):
    select(window, "TANK")
    type_value(window, "Cost", "950")
    window.workspace.set_value(ObjectId(Kind.WEAPON, "Cannon"), "Damage", "50")
    bars = named(window.preview, "Damage a second")
    assert "950 credits (saved 800 credits)" in words(qtbot, window)
    assert "heavy: 17.9  (saved 25)" in bars.accessibleDescription()
    press("Ctrl+S")
    assert "saved" not in words(qtbot, window) + bars.accessibleDescription()


def test_the_fights_wait_for_a_pause_in_the_typing(qtbot, window, monkeypatch):
    select(window, "TANK")
    field(window, "Strength")
    assert "Beats" in words(qtbot, window)
    strengths, standing = [], overview_relations.standing

    def counting(fighter, *others):
        strengths.append(fighter.target.strength)
        return standing(fighter, *others)

    monkeypatch.setattr(overview_relations, "standing", counting)
    pause = named(window.preview, "Overview").pause
    write("90000")
    assert pause.isActive() and strengths == []
    assert "Loses to" not in words(qtbot, window) and strengths == [90000]


def test_a_unit_that_nobody_can_build_says_why(qtbot, window):
    select(window, "TANK")
    window.workspace.set_value(window.workspace.selection, "TechLevel", "-1")
    assert "TechLevel" in words(qtbot, window).partition("How it is unlocked Never")[2]


def test_a_name_is_plain_text_and_a_link(qtbot, window):
    window.workspace.set_value(ObjectId(Kind.BUILDING, "WORKS"), "Name", "<b>Works</b> & co")
    select(window, "TANK")
    assert "<b>Works</b> & co" in words(qtbot, window)
    follow_first_link(window)
    assert window.workspace.selection == ObjectId(Kind.WEAPON, "Cannon") and tab(window) == "Fire"


def test_the_dock_follows_the_focused_key(window):
    select(window, "TANK")
    for key, title, subject in (
        ("Prerequisite", "Build", "Cannon"),
        ("DebrisTypes", "Destroy", "TANK"),
        ("Cost", "Overview", "TANK"),
        ("Primary", "Fire", "Cannon"),
        ("Strength", "Overview", "Cannon"),
        ("MaxDebris", "Destroy", "TANK"),
    ):
        field(window, key)
        assert (tab(window), window.preview.controller.subject.id.name) == (title, subject)
    select(window, "RAIDER")
    assert tab(window) == "Overview"


def test_a_picked_tab_stays_picked(window):
    select(window, "TANK")
    turn_to(window, "Page", "Build")
    field(window, "Cost")
    assert tab(window) == "Build"
    select(window, "RAIDER")
    assert tab(window) == "Build"
    field(window, "Cost")
    assert tab(window) == "Overview"


def test_what_flies_or_plays_opens_on_that_whatever_was_picked(window):
    select(window, "TANK")
    turn_to(window, "Page", "Fire")
    turn_to(window, "Page", "Overview")
    for name in ("WHEEL", "Cannon", "Shell", "BOOM"):
        select(window, name)
        assert window.preview.subjects.isVisible()


def test_a_warhead_shows_its_damage_by_armour_and_by_distance(qtbot, window):
    select(window, "Piercing")
    for key, text in (("Verses", "25%,50%,75%,100%,50%"), ("Spread", "8")):
        window.workspace.set_value(window.workspace.selection, key, text)
    press("Ctrl+S")
    by_armour = named(window.preview, "What 100 damage takes off each armour").accessibleDescription()
    assert by_armour == "none: 25, wood: 50, light: 75, heavy: 100, concrete: 50"
    by_distance = named(window.preview, "By distance from the blast").accessibleDescription()
    assert by_distance.startswith("0 cells: 100, 0.25 cells: 50, 0.5 cells: 20")
    assert "Used by Weapons Seeker, Cannon" in words(qtbot, window)
    window.workspace.set_value(window.workspace.selection, "EMEffect", "yes")
    said = words(qtbot, window)
    assert "EMEffect=yes" in said and "each armour" not in said


def test_no_kind_of_object_leaves_the_dock_blank(qtbot, open_window, copy_of):
    window = open_window(copy_of(YR_SAMPLE_MOD))
    for obj in (obj for kind in Kind for obj in window.workspace.mod.objects(kind)[:1]):
        window.workspace.select(obj.id)
        assert window.preview.subjects.isVisible() or words(qtbot, window), obj


def test_a_mod_without_artwork_says_so(open_window, sample):
    (sample / "ecache01.mix").unlink()
    window = open_window(sample)
    select(window, "TANK")
    view = named(window.preview, "Overview")
    assert view.facts.isVisible() and view.canvas.isVisible() and view.canvas.message and not view.cameo.isVisible()


def test_a_real_mod_opens_on_a_unit_or_where_the_user_left_off(open_window, sample):
    assert open_window(sample).workspace.selection.name == "WHEEL"
    rewrite(sample, "Name=Scrapyard", "BaseUnit=RAIDER")
    window = open_window(sample)
    assert (window.workspace.selection.name, tab(window)) == ("TANK", "Overview")
    preferences.remember_for(sample, "selection", ObjectId(Kind.HOUSE, "Nod"))
    assert open_window(sample).workspace.selection.name == "Nod"


def test_never_is_explained_for_the_house_that_comes_closest(sample):
    mod = open_mod(sample)
    tank, works = ObjectId(Kind.VEHICLE, "TANK"), ObjectId(Kind.BUILDING, "WORKS")
    mod = set_value(set_value(mod, works, "Owner", "Nod"), tank, "Owner", "Stranger")
    (fact,) = overview_relations._unlocking(mod.get(tank), lambda: None)
    assert "TANK has no house in its Owner." in str(fact)


def test_a_link_finds_an_id_with_the_signs_of_an_address(qtbot, window):
    window.workspace.set_value(ObjectId(Kind.VEHICLE, "TANK"), "Primary", "Gun#2?/%41:x")
    window.workspace.set_value(ObjectId(Kind.WEAPON, "Gun#2?/%41:x"), "Range", "5")
    select(window, "TANK")
    assert "with Gun#2?/%41:x" in words(qtbot, window)
    follow_first_link(window)
    assert window.workspace.selection == ObjectId(Kind.WEAPON, "Gun#2?/%41:x")


def test_all_of_the_text_is_in_view_at_any_width(qtbot, window):
    select(window, "TANK")
    view = named(window.preview, "Overview")
    words(qtbot, window)
    for width in (900, 420):
        window.preview.setFixedWidth(width)
        qtbot.waitUntil(lambda width=width: 0 <= width - view.width() < 10)
        qtbot.waitUntil(lambda: view.widget().height() > view.relations.geometry().bottom())
        for text in (view.facts, view.relations):
            assert text.height() >= text.document().size().height() > 100
