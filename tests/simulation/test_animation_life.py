"""An animation's life and a warhead's explosion, from INI text through the code that the window uses."""

from collections import Counter

import pytest

from editor.parameters.animation import animations_of, explosions_of
from editor.schema.kinds import Kind
from editor.simulation.animation_life import MOST_ANIMATIONS, MOST_FRAMES, Start, play, play_family, seeded
from tests.mods import mod_from_text, traces

RUNS = 2000


def cases(kind):
    found = [case for case in traces("animations") if case["kind"] == kind]
    return pytest.mark.parametrize("case", found, ids=lambda case: case["name"])


def player(case):
    launch, name = case["launch"], case["section"]
    mod = mod_from_text(case["rules"], case["art"], case.get("engine"))
    animations = animations_of(
        mod, name, game_speed=launch.get("game_speed", 3), measure=lambda anim: launch["pictures"].get(anim.name)
    )
    start = Start(name, launch.get("wait", 0), launch.get("factor", 1), launch.get("height", 0), launch.get("water"))
    return lambda draw: play(animations, start, draw, launch["frames"])


@cases("playback")
def test_playback_trace(case):
    draws = case["launch"]["draws"]
    life = player(case)(lambda frame, count: abs(draws[(frame - 1) % len(draws)]) % count)
    assert {
        "pictures": [shown.picture for shown in life.shown],
        "translucency": [None if shown.picture is None else shown.translucency for shown in life.shown],
        "events": [event.fields for event in life.events],
    } == case["expect"]


@cases("playback-statistics")
def test_statistics_trace(case):
    run, draw, totals = player(case), seeded(), Counter()
    for _ in range(RUNS):
        life = run(draw)
        totals.update(frames=len(life.shown), shown=sum(shown.picture is not None for shown in life.shown))
        totals.update(event.name if event.type == "anim" else event.type for event in life.events)
    for figure, mean in case["expect"].items():
        assert totals[figure] / RUNS == pytest.approx(mean, abs=case["tolerance"][figure]), figure


@cases("explosion")
def test_explosion_trace(case):
    launch = case["launch"]
    explosions = explosions_of(mod_from_text(case["rules"], case["art"]).object(Kind.WARHEAD, case["section"]))
    picked = [explosions.pick(damage, launch.get("water"), abs(launch["draws"][0])) for damage in launch["damages"]]
    assert picked == case["expect"]["anims"]


def family(art):
    mod = mod_from_text("[AudioVisual]\nSmallFire=FIRE\nLargeFire=FIRE\n[Animations]\n0=PUFF\n", art)
    return play_family(animations_of(mod, "PUFF"), Start("PUFF"), seeded())


def test_a_family_holds_the_trailers_on_their_frames():
    members, crowded = family("[PUFF]\nEnd=6\nTrailerAnim=WISP\nTrailerSeperation=3\n[WISP]\nEnd=2\n")
    assert [(each.life.shown[0].name, each.after) for each in members] == [("PUFF", 0), ("WISP", 2), ("WISP", 5)]
    assert not crowded


@pytest.mark.parametrize(
    "art",
    [
        "[PUFF]\nFlamer=yes\n[FIRE]\nFlamer=yes\n",
        "[PUFF]\nTrailerAnim=PUFF\nTrailerSeperation=1\nLoopCount=-1\n",
        "[PUFF]\nScorch=yes\nEnd=2147483647\nDamage=1e38\n[FIRE]\nScorch=yes\nRandomLoopDelay=-9,2147483647\nLoopCount=9\n",
    ],
)
def test_a_runaway_family_is_cut_off(art):
    members, crowded = family(art)
    assert crowded
    assert len(members) <= MOST_ANIMATIONS
    assert all(each.after + len(each.life.shown) <= MOST_FRAMES for each in members)
