import gc
import random
import weakref

import pytest

from editor.checks import incremental
from editor.checks.incremental import IncrementalChecker, same_problems
from editor.checks.run import find_problems
from editor.folders import SAMPLE_MOD
from editor.mod.editing import set_value
from editor.mod.history import Edit
from editor.mod.model import Mod
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from tests.conftest import CORPUS
from tests.mods import mod_from_text
from tests.operations.random_mods import random_mod
from tests.storage.test_opening import folder_with

WHEEL = ObjectId(Kind.VOXEL_ANIM, "WHEEL")


def checked(mod=None):
    mod = mod or open_mod(SAMPLE_MOD)
    checker = IncrementalChecker(mod)
    checker.work()
    return mod, checker


def afresh(mod):
    """A mod of the same text that reuses nothing, except the kinds that were guessed for its unused sections."""
    fresh = Mod(mod.origin, mod.documents, mod.options)
    fresh.structure.strays = mod.structure.strays
    return fresh


def record_jobs(monkeypatch):
    jobs, run_job = [], incremental.run_job
    monkeypatch.setattr(incremental, "run_job", lambda context, job: jobs.append(job) or run_job(context, job))
    return jobs


def edit(checker, mod, object_id, key, text):
    edited = set_value(mod, object_id, key, text)
    checker.follow(edited, Edit.between(mod, edited).sections)
    return edited


def test_after_any_edits_it_agrees_with_a_fresh_check():
    mod, checker = checked()
    chance = random.Random(6)
    objects = [obj.id for kind in Kind for obj in mod.objects(kind) if obj.has_section]
    for _ in range(120):
        if (obj := mod.get(chance.choice(objects))) and (keys := obj.written_keys(obj.home)):
            mod = edit(
                checker, mod, obj.id, chance.choice(keys), chance.choice(["0", "-1", "", "yes", "Smoke", "9999"])
            )
        if chance.random() < 0.4:
            checker.work(0)  # Cut short by the next keystroke.
        else:
            checker.work()
            assert same_problems(checker.problems(), find_problems(mod))


def test_an_edit_to_a_number_checks_only_what_it_can_affect(monkeypatch):
    mod, checker = checked()
    jobs = record_jobs(monkeypatch)
    edit(checker, mod, WHEEL, "MaxXYVel", "0")
    assert checker.check_edited()
    assert checker.problems()[0].code == "debris-sideways-speed"
    checker.work()
    assert jobs[0] == WHEEL
    assert ObjectId(Kind.WEAPON, "Rifle") not in jobs


@pytest.mark.parametrize("seed", range(12))
def test_after_edits_to_references_and_parents_it_agrees_with_a_fresh_check(seed):
    mod, checker = checked(random_mod(seed) if seed else None)
    chance = random.Random(seed)
    for _ in range(20):
        objects = [obj for kind in Kind for obj in (*mod.objects(kind), *mod.strays(kind)) if obj.has_section]
        obj = chance.choice(objects)
        keys = obj.written_keys(obj.home)
        key = chance.choice([key for key in keys if key.targets or chance.random() < 0.2] or keys)
        name = chance.choice([name for kind in key.targets or (obj.kind,) for name in mod.names(kind)] or ["New"])
        mod = edit(checker, mod, obj.id, key, chance.choice([name, name, name.lower(), name[:-1], "none", ""]))
        if checker.work(chance.choice([0, 9, 9, 9])):  # The next keystroke may cut it short.
            assert same_problems(checker.problems(), find_problems(afresh(mod)))


FAMILY = """[General]|RepairBay=YARD|[Houses]|0=GDI|[BuildingTypes]|0=YARD|[YARD]|Factory=UnitType|Owner=GDI
[VehicleTypes]|0=JEEP|1=HEIR|2=TANK|[JEEP]|Cost=1|Primary=Gun|[HEIR]|$Inherits=JEEP|[TANK]|TechLevel=1|Owner=GDI
[Weapons]|0=Gun|1=Cannon|2=Flamer|[Gun]|Damage=1|[Cannon]|Damage=2|[Flamer]|Damage=3
""".replace("|", "\n")


@pytest.mark.parametrize(
    ("key", "text", "rechecked"),
    [
        ("Cost", "2", {"JEEP", "HEIR"}),
        ("Primary", "Cannon", {"JEEP", "HEIR", "Gun", "Cannon"}),
        ("Primary", "Cann", {"JEEP", "HEIR", "Gun", "Cann", "Weapons"}),
    ],
)
def test_an_edit_rechecks_heirs_and_what_gains_or_loses_a_user(monkeypatch, key, text, rechecked):
    mod, checker = checked(mod_from_text(FAMILY, engine="vinifera"))
    jobs = record_jobs(monkeypatch)
    edit(checker, mod, ObjectId(Kind.VEHICLE, "JEEP"), key, text)
    checker.work()
    assert {job.name for job in jobs if isinstance(job, ObjectId)} == rechecked


def test_an_unused_section_is_rechecked_when_what_it_names_is_edited():
    rules = FAMILY.replace("[Gun]", "[Spare]\nSpeed=45\nProjectile=Shot\n[Shot]\nROT=0\n[Gun]\nProjectile=Shot")
    mod, checker = checked(mod_from_text(rules))
    assert any(problem.section == "Spare" and problem.key == "Speed" for problem in checker.problems())
    mod = edit(checker, mod, ObjectId(Kind.PROJECTILE, "Shot"), "ROT", "5")
    checker.work()
    assert same_problems(checker.problems(), find_problems(mod))


def test_a_base_section_that_nothing_expands_is_rechecked_when_its_parent_gains_a_key():
    mod, checker = checked(mod_from_text("[VehicleTypes]\n0=A\n1=B\n[A]\nCost=1\n[B]\nBaseSection=A\nCost=1\n"))
    edit(checker, mod, ObjectId(Kind.VEHICLE, "A"), "Sight", "5")
    checker.work()
    assert "ignored-base-section" in [problem.code for problem in checker.problems()]


def test_the_first_override_of_a_base_object_and_its_undo_check_little_and_agree(monkeypatch, tmp_path):
    files = {"INI/Base/rules.ini": "[INISystem]\nBasedOn=base.ini\n[Gun]\nROF=9\n", "INI/Base/base.ini": FAMILY}
    before, checker = checked(open_mod(folder_with(tmp_path, files)))
    jobs = record_jobs(monkeypatch)
    after = edit(checker, before, ObjectId(Kind.VEHICLE, "TANK"), "Armor", "cheese")
    assert "[TANK]" in after.documents["rules.ini"].text
    for mod, is_spoilt in ((after, True), (before, False)):
        checker.follow(mod, ["TANK"])
        checker.work()
        assert ObjectId(Kind.HOUSE, "GDI") not in jobs
        assert any("cheese" in problem.message for problem in checker.problems()) == is_spoilt
        assert same_problems(checker.problems(), find_problems(mod))
        jobs.clear()


def test_the_overlays_are_rechecked_when_a_tiberium_is_edited():
    rules = "[OverlayTypes]\n0=T0\n1=T1\n[T0]\nTiberium=yes\n[Tiberiums]\n0=Green\n[Green]\nOverlay=T0\nVariety=1\n"
    mod, checker = checked(mod_from_text(rules, engine="vinifera"))
    assert "tiberium-overlays" not in [problem.code for problem in checker.problems()]
    edit(checker, mod, ObjectId(Kind.TIBERIUM, "Green"), "Variety", "2")
    checker.work()
    assert "tiberium-overlays" in [problem.code for problem in checker.problems()]


def test_weapons_are_rechecked_when_an_armour_is_edited():
    rules = "[ArmorTypes]\n0=foam\n[foam]\nModifier=1\n[VehicleTypes]\n0=A\n[A]\nPrimary=Gun\n"
    mod, checker = checked(mod_from_text(rules + "[Gun]\nDamage=900\nWarhead=W\n[W]\nSpread=1\n", engine="vinifera"))
    assert "damage-capped" not in [problem.code for problem in checker.problems()]
    edit(checker, mod, ObjectId(Kind.ARMOUR, "foam"), "Modifier", "50")
    checker.work()
    assert "damage-capped" in [problem.code for problem in checker.problems()]


def test_a_suggestion_follows_the_types_that_come_and_go():
    mod, checker = checked(mod_from_text(FAMILY + "[Powerups]\nMoney=20,SPARKLE,2000\n"))
    for anim in ("SPARKLES", "SPARKLE", "none"):
        mod = edit(checker, mod, ObjectId(Kind.WEAPON, "Gun"), "Anim", anim)
        checker.work()
        assert same_problems(checker.problems(), find_problems(afresh(mod)))
        assert any("Did you mean SPARKLES?" in one.message for one in checker.problems()) == (anim == "SPARKLES")


def test_a_check_runs_again_when_a_fact_that_it_asked_for_changes(monkeypatch):
    mod, checker = checked(mod_from_text(FAMILY))
    jobs = record_jobs(monkeypatch)
    edit(checker, mod, ObjectId(Kind.BUILDING, "YARD"), "Factory", "InfantryType")
    checker.work()
    assert any("TANK can never be built" in problem.message for problem in checker.problems())
    assert {job.name for job in jobs if isinstance(job, ObjectId)} == {"YARD", "General", "TANK"}


@pytest.mark.skipif(not CORPUS.is_dir(), reason="needs the corpus")
def test_a_cost_edit_in_a_large_mod_that_inherits_runs_a_handful_of_jobs(monkeypatch):
    mod, checker = checked(open_mod(CORPUS / "yr-ares"))
    jobs = record_jobs(monkeypatch)
    edit(checker, mod, ObjectId(Kind.VEHICLE, "HTNK"), "Cost", "1")
    checker.work()
    assert len(jobs) < 20


def test_a_problem_of_an_old_value_is_gone_before_any_checking():
    mod, checker = checked()
    mod = edit(checker, mod, WHEEL, "MaxXYVel", "0")
    checker.work()
    edit(checker, mod, WHEEL, "MaxXYVel", "5")
    assert "debris-sideways-speed" not in {problem.code for problem in checker.problems()}


def test_kept_results_hold_no_old_mod():
    mod, checker = checked()
    mod = edit(checker, mod, WHEEL, "MaxXYVel", "0")
    checker.work()
    old = weakref.ref(mod)
    mod = edit(checker, mod, ObjectId(Kind.WEAPON, "Rifle"), "ROF", "7")
    checker.work()
    gc.collect()
    assert old() is None
    assert checker.problems()[0].fix
