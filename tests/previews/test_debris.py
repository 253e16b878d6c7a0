import json
import math
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.errors import Refusal
from editor.mod.editing import set_value
from editor.parameters.debris import debris_of, thrown_by
from editor.schema.kinds import Kind
from editor.simulation.debris.crashes import crashes
from editor.simulation.debris.draws import tumble_range
from editor.simulation.debris.flight import Fate
from editor.simulation.debris.odds import odds
from editor.simulation.debris.throws import fan
from editor.simulation.debris.words import notes, outcome
from editor.simulation.scene import Scene
from editor.simulation.scene_files import scene_from_json
from editor.simulation.terrain import Terrain
from editor.storage.opening import open_mod
from tests.mods import mod_from_text, traces
from tests.previews.reports import debris_report

KINDS = {"anim": Kind.ANIM, "voxel": Kind.VOXEL_ANIM}


def cases(name):
    return [pytest.param(case, id=case["name"]) for case in traces(name)]


def simulated(case):
    mod = mod_from_text(case["rules"], case["art"], case.get("engine", "opents"))
    obj = mod.object(KINDS[case["kind"]], case["section"])
    scene = scene_from_json({name: case[name] for name in ("terrain", "origin", "launch") if name in case})
    return json.loads(json.dumps(debris_report(obj, scene)[0], allow_nan=False))


def voxel(keys):
    return mod_from_text(f"[VoxelAnims]\n0=SCRAP\n[SCRAP]\nName=Scrap\n{keys}\n").object(Kind.VOXEL_ANIM, "SCRAP")


def anim(keys, bouncer="yes"):
    return mod_from_text("[Animations]\n0=CHUNK\n", f"[CHUNK]\nBouncer={bouncer}\n{keys}\n").object(Kind.ANIM, "CHUNK")


@pytest.mark.parametrize("case", cases("debris") + cases("debris-retail"))
def test_trace(case):
    found, expected = simulated(case), case["expect"]
    assert found.keys() == expected.keys()
    assert found["events"] == expected["events"]
    assert found["motion"] == expected["motion"]
    np.testing.assert_allclose(found["frames"], expected["frames"], rtol=0, atol=0.01)


@pytest.mark.parametrize("case", cases("debris-statistics"))
def test_statistics(case):
    found, expected = simulated(case), case["expect"]
    deviations = {f"mean_{name}": deviation for name, deviation in case["sd"].items()}
    for name in ("strike_share", "timeout_share"):
        deviations[name] = math.sqrt(expected[name] * (1 - expected[name]))
    errors = math.sqrt(1 / case["throws"] + (0 if found["exact"] else 1 / found["throws"]))
    for name, deviation in deviations.items():
        assert abs(found[name] - expected[name]) <= 5 * deviation * errors, name
    assert found["exact"] or found["throws"] >= 20_000
    assert found["p95_distance"] == pytest.approx(expected["p95_distance"], rel=0.02)


@pytest.mark.parametrize(
    ("make", "keys", "code"),
    [
        (voxel, "MaxXYVel=0", "debris-sideways-speed"),
        (anim, "IsMeteor=yes\nMaxXYVel=-0.49", "debris-sideways-speed"),
        (anim, "MinZVel=3.6", "debris-upward-speed"),
        (anim, "MinZVel=5.4\nMaxZVel=20", "debris-upward-speed"),
        (voxel, "MinZVel=6", "debris-upward-speed"),
        (voxel, "MinZVel=-1.2\nMaxZVel=-2", "debris-upward-speed"),
        (voxel, "MinAngularVelocity=113", "debris-tumble"),
        (voxel, "MinAngularVelocity=12\nMaxAngularVelocity=0", "debris-tumble"),
        (anim, "TrailerAnim=SMOKE", "trailer-separation"),
    ],
)
def test_a_crash_is_explained_and_its_fix_ends_it(make, keys, code):
    (crash,) = crashes(debris_of(make(keys)))
    assert crash.code == code
    with pytest.raises(Refusal, match="crashes the game"):
        debris_report(make(keys), Scene())
    key, text = crash.fix
    kept = [line for line in keys.splitlines() if not line.startswith(f"{key}=")]
    assert crashes(debris_of(make("\n".join([*kept, f"{key}={text}"])))) == []


@pytest.mark.parametrize(
    ("make", "keys"),
    [
        (voxel, "MaxXYVel=0.5"),
        (anim, "MinZVel=5.5"),
        (anim, "IsMeteor=yes\nMinZVel=4"),
        (voxel, "MinZVel=7"),
        (voxel, "MinAngularVelocity=114"),
        (voxel, "MinAngularVelocity=5\nMaxAngularVelocity=0"),
        (voxel, "TrailerAnim=SMOKE"),
    ],
)
def test_values_beside_a_crash_are_safe(make, keys):
    assert crashes(debris_of(make(keys))) == []


def test_tumble_comes_from_the_keys():
    assert tumble_range(debris_of(voxel("MinAngularVelocity=12\nMaxAngularVelocity=24"))) == (12, 12)


def test_an_animation_that_is_not_thrown_is_refused():
    assert debris_of(anim("", bouncer="no")) is None
    with pytest.raises(Refusal, match="Bouncer=yes"):
        debris_report(anim("", bouncer="no"), Scene())


def test_the_pictures_of_the_shp_end_a_flight(sample):
    mod = open_mod(sample)
    mod = set_value(mod, mod.object(Kind.ANIM, "CHUNK").id, "LoopCount", "0")
    fields, words = debris_report(mod.object(Kind.ANIM, "CHUNK"), Scene())
    assert fields["timeout_share"] == 1 and "run out of pictures" in words


def test_without_the_shp_the_outcome_says_that_it_may_vanish():
    assert "may vanish" in debris_report(anim("MinZVel=20"), Scene())[1]


def test_an_animation_with_a_next_does_not_vanish():
    fields, words = debris_report(anim("MinZVel=20\nEnd=8\nNext=SMOKE"), Scene())
    assert fields["timeout_share"] == 0 and "Next is not simulated" in words


@pytest.mark.parametrize(("rules", "warns"), [("", False), ("[AudioVisual]\nWake=RIPPLE\n", True)])
def test_a_missing_splash_is_a_crash_only_when_the_rules_are_there_to_say_so(rules, warns):
    mod = mod_from_text(f"[Animations]\n0=CHUNK\n{rules}", "[CHUNK]\nBouncer=yes\n")
    sea = Scene(Terrain.from_patches([{"x": [0, 127], "y": [0, 127], "water": True}]))
    assert ("crashes the game" in debris_report(mod.object(Kind.ANIM, "CHUNK"), sea)[1]) == warns


@pytest.mark.parametrize("name", ["stock-ts", "cncnet-ts", "ti-globotech"])
def test_the_debris_of_working_mods_flies(corpus, name):
    mod = open_mod(corpus / name)
    thrown = [debris for kind in KINDS.values() for obj in mod.objects(kind) if (debris := debris_of(obj))]
    assert len(thrown) > 20
    for debris in thrown:
        assert not any(fan(debris, Terrain()).endings.fate == Fate.TOO_LONG)


def test_a_unit_throws_its_voxel_debris_or_else_metallic_debris():
    mod = mod_from_text(
        "[AudioVisual]\nMetallicDebris=CHUNK,CHUNK\n[Animations]\n0=CHUNK\n[VoxelAnims]\n0=TIRE\n[TIRE]\nDuration=9\n"
        "[VehicleTypes]\n0=JEEP\n1=TANK\n2=CART\n[JEEP]\nMaxDebris=2\nDebrisTypes=TIRE\n[TANK]\nMaxDebris=2\n"
        "[CART]\nDebrisTypes=TIRE\n",
        "[CHUNK]\nBouncer=yes\n",
    )
    thrown = {unit.name: [obj.name for obj in thrown_by(unit)] for unit in mod.objects(Kind.VEHICLE)}
    assert thrown == {"JEEP": ["TIRE"], "TANK": ["CHUNK"], "CART": []}


KEYS = [
    *("Elasticity", "MaxXYVel", "MinZVel", "MaxZVel", "MinAngularVelocity", "MaxAngularVelocity", "Duration", "Damage"),
    *("IsMeteor", "Rate", "Start", "End", "LoopStart", "LoopEnd", "LoopCount", "RandomRate", "TrailerSeperation"),
]
TEXTS = ["", "-", "0", "1", "-1", "-5,-5", "80%", "1e30", "-1e30", "1e99", "-1e99", "nan", "inf", "2000000000", "$FFFF"]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.sampled_from([voxel, anim]), st.dictionaries(st.sampled_from(KEYS), st.sampled_from(TEXTS), min_size=3))
def test_no_typed_value_hangs_warns_or_crashes(make, typed):
    debris = debris_of(make("".join(f"{key}={text}\n" for key, text in typed.items()) + "Warhead=HE"))
    if found := crashes(debris):
        assert "crashes the game" in found[0].message
        return
    with warnings.catch_warnings(action="error"):
        assert fan(debris, Terrain(), size=3).events(0)[-1].type == "end"
        words = " ".join([outcome(debris, odds(debris, Terrain(), most=3), 15), *notes(debris)])
    assert "nan" not in words
