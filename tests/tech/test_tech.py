import json
import random
from itertools import combinations

import pytest

from editor.checks.incremental import IncrementalChecker
from editor.checks.run import find_problems
from editor.cli import main
from editor.errors import Refusal
from editor.storage.opening import open_mod
from editor.tech import cheapest, figures, reading
from editor.tech.branches import branches
from editor.tech.model import tech_of
from editor.tech.prerequisites import with_prerequisite, without_prerequisite
from editor.tech.words import gift_sentence, remarks
from tests.mods import mod_from_text
from tests.tech.rules import RULES, edited, id_of, small_mod


def verdict(mod, name, house="GDI"):
    return tech_of(mod).verdict(id_of(mod, name), house)


def warned(problems):
    return {problem.section: problem.message for problem in problems if problem.code == "unreachable"}


def test_of_two_lacking_factories_the_nearer_is_explained():
    other = ("SHRINE Owner=GDI,Nod", "SHRINE Factory=UnitType", "SHRINE Prerequisite=RUIN")
    mod = small_mod("WORKS Prerequisite=LAB,RUIN", *other)
    assert verdict(mod, "JEEP", "Nod").obstacles[1].sentence.startswith("SHRINE needs RUIN")


def test_a_unit_is_no_gift_of_what_it_deploys_into():
    mod = small_mod("JEEP DeploysInto=RUIN", "RUIN UndeploysInto=JEEP")
    said = [gift_sentence(tech_of(mod), id_of(mod, name), "GDI") for name in ("JEEP", "RUIN")]
    assert said == ["", "The house gets it through the DeploysInto of JEEP."]


def random_tree(seed, count=8):
    """Buildings that need groups of each other, cycles included. The last is the goal."""
    dice, names = random.Random(seed), [f"B{number}" for number in range(count)]
    groups = {f"G{number}": dice.sample(names[:-1], dice.randint(1, 3)) for number in range(count)}
    needs = {name: dice.sample(sorted(groups), dice.choice((0, 1, 1, 2))) for name in names}
    needs[names[-1]] = dice.sample(sorted(groups), 3)
    costs = {name: dice.randint(0, 5) * 100 for name in names}
    lines = ["[Houses]", "0=GDI", "[YARD]", "Owner=GDI", "Factory=BuildingType", "[BuildingTypes]"]
    lines += [f"{number}={name}" for number, name in enumerate(["YARD", *names])]
    lines += ["[PrerequisiteGroups]", *(f"{group}={','.join(members)}" for group, members in groups.items())]
    for name in names:
        lines += [
            f"[{name}]",
            "Owner=GDI",
            "TechLevel=1",
            f"Cost={costs[name]}",
            f"Prerequisite={','.join(needs[name])}",
        ]

    def suffices(chosen):
        owned = set()
        for _ in range(count):
            owned |= {one for one in (*chosen, names[-1]) if all(owned & {*groups[group]} for group in needs[one])}
        return names[-1] in owned

    return mod_from_text("\n".join([*lines, ""]), engine="vinifera"), names, costs, suffices


@pytest.mark.parametrize("seed", range(40))
def test_the_way_is_as_cheap_as_trying_every_set_finds_and_has_nothing_to_spare(seed):
    mod, names, costs, suffices = random_tree(seed)
    sets = [chosen for size in range(8) for chosen in combinations(names[:-1], size) if suffices(chosen)]
    way = verdict(mod, names[-1]).way
    assert (way and way.cost) == min((sum(map(costs.get, chosen)) for chosen in sets), default=None)
    if way:
        built = {one.name for one in way.buildings} - {"YARD"}
        assert way.is_cheapest and suffices(built)
        assert not any(suffices(built - {one}) for one in built)
    tree = tech_of(mod).trees.of("GDI")
    drawn = [one for branch in branches(tree) for one in (branch.head, *branch.leaves)]
    assert sorted(drawn) == (sorted(tree.owned) if tree.buildable else [])


def test_a_search_that_stops_short_gives_a_way_and_says_so(monkeypatch):
    monkeypatch.setattr(cheapest, "MOST_TRIES", 1)
    mod = small_mod("General PrerequisitePower=PLANT,DISH", "DISH Prerequisite=none", "DISH Cost=200")
    way = verdict(edited(mod, "JEEP Prerequisite=PLANT"), "JEEP").way
    assert not way.is_cheapest and "WORKS" in [one.name for one in way.buildings]
    assert "a cheaper way may exist" in remarks(tech_of(mod), id_of(mod, "JEEP"), way)[0]


def test_an_edit_reads_one_section_again_and_a_cost_changes_only_the_way(monkeypatch):
    mod, read, original = small_mod(), [], reading._values
    tree = tech_of(mod).trees.of("GDI")
    assert verdict(mod, "TANK").way.cost == 4800
    monkeypatch.setattr(reading, "_values", lambda obj, *rest: read.append(obj.name) or original(obj, *rest))
    dearer = edited(mod, "LAB Cost=1600")
    assert tech_of(dearer).trees.of("GDI") is tree and read == ["LAB"]
    assert verdict(dearer, "TANK").way.cost == 4900


def test_the_obstacles_lead_to_the_key_at_fault():
    found = verdict(small_mod("DISH TechLevel=11"), "TANK").obstacles
    assert [(one.object.name, one.key) for one in found] == [
        ("TANK", "Prerequisite"),
        ("LAB", "Prerequisite"),
        ("DISH", "TechLevel"),
    ]
    (empty,) = verdict(small_mod("TANK Prerequisite=RADAR"), "TANK").obstacles
    assert (empty.object.name, empty.key) == ("General", "PrerequisiteRadar")


def test_upgrades_of_two_hosts_count_together_only_where_they_count_anywhere():
    lines = ("LAB PowersUpBuilding=PLANT", "DISH PowersUpBuilding=WORKS", "PLANT Upgrades=1", "WORKS Upgrades=1")
    lines += ("TANK Prerequisite=LAB,DISH",)
    assert "cannot sit in one building" in verdict(small_mod(*lines), "TANK").obstacles[0].sentence
    assert verdict(small_mod(*lines, engine="vinifera"), "TANK").way


@pytest.mark.parametrize(("engine", "can"), [("cncnet", True), ("retail", False)])
def test_the_client_swaps_the_base_unit_for_an_mcv_of_harvester_unit(engine, can):
    mod = small_mod("General BaseUnit=JEEP", "General HarvesterUnit=TANK,MCV", engine=engine)
    assert bool(verdict(mod, "PLANT").way) is can


def test_the_figures_of_a_unit():
    mod = mod_from_text(RULES.replace("[Nod]", "[Nod]\nCost=.5\nGroundspeed=2"), engine="opents")
    tank = mod.get(id_of(mod, "TANK"))
    assert (figures.price(tank), figures.price(tank, "Nod")) == (900, 450)
    assert figures.speed(tank, 30) == (15, 30 * 15 / 168)
    assert figures.speed(tank, 30, "Nod").stored == 30
    assert figures.speed(mod.get(id_of(mod, "JEEP")), 30).cells_per_second is None
    assert (figures.degrees_per_second(tank, 15), figures.sight_in_cells(tank)) == (5 * 15 * 360 / 256, 10)


def test_a_country_has_a_factor_of_its_own_for_defences():
    rules = "[Countries]\n0=Reds\n[Reds]\nCostBuildingsMult=2\nCostDefensesMult=.5\n[BuildingTypes]\n0=HUT\n1=GUN\n"
    mod = mod_from_text(rules + "[HUT]\nCost=100\n[GUN]\nCost=100\nBuildCat=Combat\n", engine="yr")
    assert [figures.price(mod.get(id_of(mod, name)), "Reds") for name in ("HUT", "GUN")] == [200, 50]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([], set()),
        (["PLANT Prerequisite=DISH"], {"PLANT", "WORKS", "DISH", "LAB", "SHRINE", "TANK", "JEEP"}),
        (["DISH Prerequisite=LAB"], {"DISH", "LAB", "SHRINE", "TANK"}),
        (["LAB Prerequisite=SHRINE"], {"LAB", "TANK"}),
        (["WORKS Factory=Unit", "RUIN Factory=UnitType"], set()),
        (["WORKS Prerequisite=RADAR"], {"WORKS", "TANK", "JEEP"}),
        (["LAB Prerequisite=RUIN"], set()),
        (["LAB TechLevel=-1"], set()),
        (["LAB Prerequisite=SHRINE", "LAB BuildLimit=0"], set()),
    ],
)
def test_only_what_is_unreachable_by_mistake_is_a_warning(lines, expected):
    assert set(warned(find_problems(small_mod(*lines)))) == expected


def test_the_warning_follows_an_edit_to_another_object():
    mod = small_mod()
    checker = IncrementalChecker(mod)
    checker.work()
    checker.follow(edited(mod, "DISH Prerequisite=LAB"), ["DISH"])
    checker.work()
    assert "LAB → DISH → LAB" in warned(checker.problems())["TANK"]


@pytest.mark.parametrize("name", ["stock-ts", "stock-ra2", "stock-yr"])
def test_the_stock_games_get_no_warning(corpus, name):
    problems = find_problems(open_mod(corpus / name))
    assert not warned(problem for problem in problems if problem.severity == "warning")


def test_editing_a_list_keeps_its_other_entries_and_hides_an_earlier_layer():
    mod = mod_from_text(RULES, engine="opents", firestorm="[TANK]\nPrerequisite=dish,TYPO\n[JEEP]\nPrerequisite=LAB\n")
    tank, jeep = id_of(mod, "TANK"), id_of(mod, "JEEP")
    assert with_prerequisite(mod, tank, "Prerequisite", "POWER").get(tank).text("Prerequisite") == "dish,TYPO,POWER"
    assert without_prerequisite(mod, jeep, "Prerequisite", "LAB").get(jeep)["Prerequisite"] == ()
    with pytest.raises(Refusal, match="already"):
        with_prerequisite(mod, tank, "Prerequisite", "DISH")


def test_the_command(tmp_path, capsys):
    (tmp_path / "rules.ini").write_text(RULES)

    def run(*arguments):
        return main(["tech", str(tmp_path), *arguments]), capsys.readouterr().out

    status, text = run("tank", "--house", "gdi", "--json")
    expected = {"buildable": True, "reason": None, "needs": ["DISH", "LAB", "PLANT", "WORKS", "YARD"], "frames": 648}
    assert (status, json.loads(text)) == (0, expected)
    assert json.loads(run("--house", "GDI", "--json")[1])["TANK"] == expected
    assert "The Owner of LAB has only GDI.  (rules.ini:" in run("TANK", "--house", "Nod")[1]
    assert "JEEP: yes. After Power Plant → WORKS, which cost 2,300 credits." in run("--house", "Nod")[1]
    assert run("TANK", "--house", "Nobody")[0] == run("NOTHING", "--house", "GDI")[0] == 2
