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
