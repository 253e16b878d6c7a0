"""A check that holds only for some engines takes its severity and its words from the profile."""

import pytest

from editor.checks.run import find_problems
from tests.mods import mod_from_text

SHORT_VECTOR = "[ParticleSystems]\n0=Sys\n[Sys]\nSpawnDirection=1,2\n"
SHORT_VERSES = "[Warheads]\n0=AP\n[AP]\nVerses=1%,2%\n"


@pytest.mark.parametrize(
    ("rules", "code", "engine", "severity", "words"),
    [
        (SHORT_VECTOR, "short-vector", "cncnet", "crash", "the game crashes"),
        (SHORT_VECTOR, "short-vector", None, "warning", "Retail 2.03 crashes"),
        (SHORT_VECTOR, "unreadable-point", "opents", "warning", "the game ignores it."),
        (SHORT_VERSES, "short-verses", "retail", "crash", "the game crashes"),
        (SHORT_VERSES, "short-verses", None, "warning", "Retail 2.03 crashes"),
        (SHORT_VERSES, "short-verses", "vinifera", "warning", "left as they were"),
    ],
)
def test_the_profile_decides_the_severity_and_the_words(rules, code, engine, severity, words):
    (problem,) = (one for one in find_problems(mod_from_text(rules=rules, engine=engine)) if one.code == code)
    assert (problem.severity, words in problem.message) == (severity, True)


@pytest.mark.parametrize(("other", "severity"), [("0.0", "note"), ("+.00", "note"), ("0.1", "warning")])
def test_a_repeated_key_conflicts_only_if_the_numbers_differ(other, severity):
    mod = mod_from_text(f"[VoxelAnims]\n0=A\n[A]\nElasticity=0\nElasticity={other}\n")
    assert [one.severity for one in find_problems(mod) if one.code == "repeated-key"] == [severity]


def test_a_sound_list_in_the_expansion_alone_is_enough_to_find_an_unknown_sound():
    rules = "[VehicleTypes]\n0=A\n[A]\nVoiceSelect=S1,NOTHING\n"
    sounds = "[SoundList]\n" + "".join(f"{n}=S{n}\n" for n in range(300))
    found = find_problems(mod_from_text(rules, engine="cncnet", sound01=sounds))
    assert [(one.severity, "NOTHING" in one.message) for one in found if one.code == "unknown-sound"] == [
        ("warning", True)
    ]
