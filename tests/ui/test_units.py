import pytest

from editor.schema.kinds import Kind
from editor.ui.form.units import unit_words
from tests.mods import mod_from_text


def setting_words(section, line, frames_per_second):
    settings = mod_from_text(f"[{section}]\n{line}\n").settings(section)
    return unit_words(settings, settings.key(line.partition("=")[0]), frames_per_second)


@pytest.mark.parametrize("frames_per_second", [10, 20, 60])
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("MessageDelay=.6", "quarter minutes · 8.6 s"),
        ("SpeakDelay=2", "approx. minutes"),
        ("WaypointAnimationSpeed=12", "clock ticks · 0.19 s"),
    ],
)
def test_some_times_are_the_same_at_any_game_speed(line, words, frames_per_second):
    assert setting_words("AudioVisual", line, frames_per_second) == words


@pytest.mark.parametrize(
    ("section", "line", "at_15", "at_60"),
    [
        ("AudioVisual", "SavourDelay=1", "minutes · 60 s", "minutes · 15 s"),
        ("General", "IonStormWarning=32", "game seconds · 32 s", "game seconds · 8 s"),
        ("JumpjetControls", "Speed=64", "leptons/frame · 3.8 cells/s", "leptons/frame · 15 cells/s"),
        ("JumpjetControls", "Acceleration=2", "leptons/frame² · 1.8 cells/s²", "leptons/frame² · 28.1 cells/s²"),
        ("LEVITATION", "Drag=2", "leptons/frame² · 1.8 cells/s²", "leptons/frame² · 28.1 cells/s²"),
    ],
)
def test_other_amounts_follow_the_game_speed(section, line, at_15, at_60):
    assert [setting_words(section, line, rate) for rate in (15, 60)] == [at_15, at_60]


@pytest.mark.parametrize(
    ("engine", "rate", "normalized", "frames_per_second", "pictures"),
    [
        ("retail", 150, "no", 60, "10"),
        ("retail", 150, "yes", 60, "2.5"),
        ("retail", 150, "yes", 20, "1.7"),
        ("retail", 900, "yes", 60, "30"),
        ("retail", 300, "yes", 10, "5"),
        ("retail", 150, "yes", 30, "1.9"),
        ("cncnet", 150, "yes", 30, "2.5"),  # There, 30 frames a second is game speed 3, not 2.
    ],
)
def test_a_rate_allows_for_normalized(engine, rate, normalized, frames_per_second, pictures):
    mod = mod_from_text("[Animations]\n1=FIRE\n", f"[FIRE]\nRate={rate}\nNormalized={normalized}\n", engine)
    fire = mod.object(Kind.ANIM, "FIRE")
    assert unit_words(fire, fire.key("Rate"), frames_per_second) == f"{pictures} pictures/s"
