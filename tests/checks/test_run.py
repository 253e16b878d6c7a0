import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.checks.problem import Severity
from editor.checks.run import find_problems
from editor.checks.suggestions import nearest
from editor.errors import Refusal
from editor.folders import SAMPLE_MOD
from editor.games.detection import ENGINES, RA2_FAMILY
from editor.ini.sections import HASHED, PLAIN, read_section
from editor.mod.editing import set_value
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from tests.checks.cases import ARMED, GUN, SYSTEM, TANK, VOXEL
from tests.mods import mod_from_text, text_of

ODD_VALUES = ["0", "-1", "1e30", "-1e99", "nan", "none", "<none>", ",", "é", "9" * 5000, "1,2", "yes", "0,0,0,0,0,x"]


def mod_of(rules="", art="", engine="opents"):
    return mod_from_text(rules.replace("|", "\n"), art.replace("|", "\n"), engine)


def serious(mod):
    return [problem for problem in find_problems(mod) if problem.severity is not Severity.NOTE]


def test_a_problem_says_where_it_is():
    [problem] = serious(mod_of(VOXEL + "MaxXYVel=0|"))
    assert problem[3:8] == ("rules.ini", 10, "TIRE", "MaxXYVel", ObjectId(Kind.VOXEL_ANIM, "TIRE"))
    assert str(problem).startswith("rules.ini:10: crash: MaxXYVel=0 crashes")


def test_a_missing_key_is_at_the_header_and_a_fault_of_the_text_goes_to_its_object():
    crash, slip = serious(mod_of(ARMED + "Cost 5|[Gun]|Projectile=Shell|Range=5|[Shell]|Arcing=yes|"))
    assert (crash.line, crash.section, crash.key) == (7, "Gun", "Warhead")
    assert (slip.line, slip.object) == (6, ObjectId(Kind.VEHICLE, "TANK"))


def test_an_overridden_reference_does_not_put_a_weapon_in_use():
    mod = mod_from_text((ARMED + "[Gun]|ROF=5|").replace("|", "\n"), firestorm="[TANK]\nPrimary=none\n")
    assert {problem.severity for problem in serious(mod)} == {Severity.WARNING}


def test_a_fix_follows_its_line_through_other_edits():
    mod = mod_of(GUN + "MinimumRange=0,5|")
    [problem] = serious(mod)
    edited = set_value(mod, ObjectId(Kind.VEHICLE, "TANK"), "Cost", "5")
    assert text_of(problem.fix.apply(edited)) == text_of(edited).replace("0,5", "0.5")


def test_a_fix_for_a_value_that_has_changed_is_refused():
    mod = mod_of(VOXEL + "MinZVel=6|")
    [problem] = serious(mod)
    with pytest.raises(Refusal):
        problem.fix.apply(set_value(mod, problem.object, "MinZVel", "30"))


def test_mending_one_reset_key_does_not_bring_on_a_crash():
    rules = SYSTEM + "[Bit]|BehavesLike=Spark|ColorList=(1,1,1),(2,2,2)|"
    mod = mod_from_text(rules.replace("|", "\n"), firestorm="[Bit]\nMaxEC=9\n")
    assert [serious(problem.fix.apply(mod)) for problem in serious(mod)] == [[], []]


def test_listing_a_type_takes_a_key_that_no_included_file_has(tmp_path):
    (tmp_path / "rules.ini").write_text("[$Inherit]\n0=more.ini\n[VehicleTypes]\n0=A\n[NEW]\nCrusher=yes\nTurret=yes\n")
    (tmp_path / "more.ini").write_text("[VehicleTypes]\n1=B\n")
    mod = open_mod(tmp_path)
    [problem] = [problem for problem in serious(mod) if problem.code == "unlisted-type"]
    assert {unit.name for unit in problem.fix.apply(mod).objects(Kind.VEHICLE)} == {"A", "B", "NEW"}


@pytest.mark.parametrize(
    ("written", "names", "meant"),
    [
        ("TWLT024", ["TWLT026"], None),
        ("67-N100", ["60-N100"], None),
        ("NAWEAP_A", ["GAWEAP_A"], None),
        ("GTWAR_B", ["GTWAR_P"], None),
        ("IGGISEB", ["IGGISEF", "IGGISEA"], None),
        ("TWLT062", ["TWLT026"], "TWLT026"),
        ("120mn", ["120mm", "90mm"], "120mm"),
        ("GAWEP", ["GAWEAP", "NAWEAP"], "GAWEAP"),
    ],
)
def test_a_guess_is_a_slip_and_not_another_of_a_series(written, names, meant):
    assert nearest(written, names) == meant


def test_checking_needs_no_numpy_unless_something_must_be_flown(corpus):
    script = "import sys; from editor.cli import main; main(['check', sys.argv[1]]); sys.exit('numpy' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", script, corpus / "stock-ts"], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_bare_header_is_explained():
    assert "header with no key" in serious(mod_of(ARMED + "[Gun]|"))[0].message


def test_one_file_alone_is_not_blamed_for_the_other():
    rules, art = ((SAMPLE_MOD / name).read_bytes() for name in ("rules.ini", "art.ini"))
    assert serious(mod_from_text(rules=rules)) == []
    assert serious(mod_from_text(art=art)) == []
    assert [problem.code for problem in serious(mod_of(art="[A]|Bouncer=yes|MaxXYVel=0|"))] == ["debris-sideways-speed"]


def test_red_alert_2_gets_no_tiberian_sun_alarm():
    rules = TANK + "OpenTopped=yes|Armor=flak|[Warheads]|+=AP|+=HE|[AP]|Verses=" + "5%," * 10 + "5%|[HE]|Wall=yes|"
    assert find_problems(mod_of(rules, engine="ra2")) == []
    assert serious(mod_of(rules)) != []


@pytest.mark.parametrize("engine", [None, *(engine for engine in ENGINES if engine not in RA2_FAMILY)])
def test_the_sample_is_sound(engine):
    assert serious(open_mod(SAMPLE_MOD, engine)) == []


@given(
    st.lists(
        st.tuples(st.sampled_from(["A", "B", "Animations"]), st.lists(st.sampled_from("XYZ"), max_size=12)), max_size=12
    ),
    st.sampled_from([("retail", HASHED), ("opents", PLAIN)]),
)
@settings(max_examples=60)
def test_merging_repeats_never_changes_what_the_engine_reads(blocks, reader):
    def read(mod):
        sections = {
            name: read_section(mod.documents["rules.ini"], name, reader[1]) for name in ("A", "B", "Animations")
        }
        return dict(sections["A"]), dict(sections["B"]), list(sections["Animations"].values())

    numbers = iter(range(999))
    text = "".join(f"[{name}] ;why|" + "".join(f"{key}=v{next(numbers)}|" for key in keys) for name, keys in blocks)
    mod = mod_of(text, engine=reader[0])
    before = read(mod)
    while problem := next((found for found in find_problems(mod) if found.code.startswith("repeated-")), None):
        mod = problem.fix.apply(mod)
        assert read(mod) == before
    assert text_of(mod).count(";why") == len(blocks)


@pytest.mark.parametrize("text", ODD_VALUES, ids=range(len(ODD_VALUES)))
@pytest.mark.parametrize("engine", [None, "vinifera", "yr"])
def test_no_value_breaks_a_check_or_its_fix(text, engine):
    """Every value that does not shape the mod is replaced at once, and then every other one."""
    for spared in (("Types", "Anim", "Warhead", "Primary", "Projectile", "Is", "Behaves", "Holds", "Attached"), ()):
        files = {}
        for name in ("rules", "art"):
            rows = (SAMPLE_MOD / f"{name}.ini").read_text("utf-8").splitlines()
            keys = [row.partition("=")[0] if "=" in row and row[0].isalpha() else None for row in rows]
            files[name] = "".join(
                f"{key}={text}\n" if key and not any(word in key for word in spared) else row + "\n"
                for key, row in zip(keys, rows, strict=True)
            )
        mod = mod_from_text(engine=engine, **files)
        problems = find_problems(mod)
        assert problems
        for problem in {problem.code: problem for problem in problems if problem.fix}.values():
            assert problem.fix.apply(mod) is not mod, problem


def test_a_key_is_not_unknown_where_another_type_reads_the_same_section():
    assert serious(mod_of(TANK + "Primary=Gun|[Gun]|Range=5|Projectile=Gun|Warhead=Gun|Arcing=yes|Spread=2|")) == []


@pytest.mark.parametrize("name", ["stock-ts", "cncnet-ts", "ti-globotech", "dta-russian", "dta-generated", "yr-ares"])
def test_working_mods_show_no_crash_and_no_error(corpus, name):
    problems = serious(open_mod(corpus / name))
    assert {problem.severity for problem in problems} == {Severity.WARNING}
    assert name != "stock-ts" or len(problems) <= 60


def test_the_french_language_file_has_a_right_digest(corpus):
    mod = mod_from_text("[A]\nX=1\n", langrule=(corpus / "stock-ts" / "FR" / "LANGRULE.INI").read_bytes())
    assert "wrong-digest" not in {problem.code for problem in find_problems(mod)}


@pytest.mark.parametrize(
    ("kind", "name", "key", "text", "code"),
    [
        (Kind.WEAPON, "120mm", "Projectile", "none", "no-projectile"),
        (Kind.WEAPON, "120mm", "Warhead", "", "no-warhead"),
        (Kind.VEHICLE, "MMCH", "Primary", "120mn", "missing-weapon"),
        (Kind.WARHEAD, "AP", "Verses", "25%,65%", "short-verses"),
        (Kind.PROJECTILE, "Cannon", "Splits", "yes", "broken-split"),
        (Kind.WEAPON, "MechRailgun", "AttachedParticleSystem", "", "no-particle-system"),
        (Kind.VEHICLE, "HARV", "DebrisMaximums", "", "no-debris-maximums"),
        (Kind.VOXEL_ANIM, "TIRE", "MaxXYVel", "0", "debris-sideways-speed"),
        (Kind.ANIM, "DBRIS1LG", "MinZVel", "5", "debris-upward-speed"),
        (Kind.ANIM, "DBRIS1LG", "TrailerAnim", "DBRIS1LG", "trailer-cycle"),
        (Kind.PARTICLE, "LargeRailgunPart", "ColorList", "", "no-colour-list"),
        (Kind.PARTICLE_SYSTEM, "BigGreySmokeSys", "SpawnFrames", "0", "zero-spawn-frames"),
    ],
)
def test_a_crash_planted_in_the_stock_rules_is_the_only_one(corpus, kind, name, key, text, code):
    mod = set_value(open_mod(corpus / "stock-ts", "retail"), ObjectId(kind, name), key, text)
    assert [problem.code for problem in find_problems(mod) if problem.severity is Severity.CRASH] == [code]
