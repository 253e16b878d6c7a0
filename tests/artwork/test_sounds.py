import pytest

from editor.artwork.sounds import load_sound
from editor.checks.incremental import IncrementalChecker
from editor.checks.run import find_problems
from editor.errors import Refusal
from editor.folders import SAMPLE_MOD, YR_SAMPLE_MOD
from editor.ini.editing import set_value
from editor.mod.sounds import sample_names, volume
from editor.operations.creating import new_object
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from tests.assets.sound_writers import aud_bytes, bag_bytes, wav_bytes
from tests.assets.writers import mix_bytes, write_game, write_yuris_revenge

RULES = "[VehicleTypes]\n0=TANK\n[TANK]\nVoiceMove=HELLO\n"
LIST = "[SoundList]\n0=HELLO\n"


def missing(folder, engine):
    return [one.message for one in find_problems(open_mod(folder, engine)) if one.code == "missing-sound"]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "rules.ini").write_text(RULES)
    (tmp_path / "sound.ini").write_text(LIST)
    return tmp_path


@pytest.fixture
def later_game(tmp_path):
    index, bag = bag_bytes({"one": (b"\1\0", 2, 0), "two": (b"\2\0", 2, 0)})
    write_yuris_revenge(tmp_path, RULES, language={"AUDIOMD.MIX": mix_bytes({"AUDIO.IDX": index, "AUDIO.BAG": bag})})
    (tmp_path / "soundmd.ini").write_text(LIST + "[Defaults]\nVolume=80\n[HELLO]\nSounds=$one two three\n")
    return tmp_path


@pytest.mark.parametrize("sample", [SAMPLE_MOD, YR_SAMPLE_MOD])
def test_every_sound_of_a_sample_mod_plays(sample):
    mod = open_mod(sample)
    assert min(max(load_sound(mod, sound).samples) for sound in mod.sounds) > 5000


def test_a_missing_file_is_a_problem_only_beside_the_games_own_sounds(folder):
    write_game(folder)
    assert missing(folder, "retail") == []
    (folder / "sounds.mix").write_bytes(mix_bytes({"OTHER.AUD": b"-"}))
    assert missing(folder, "retail") == [
        "VoiceMove names HELLO, which lacks a sample. HELLO.AUD is neither in the game folder nor in its archives."
    ]
    (folder / "hello.aud").write_bytes(aud_bytes([1]))
    assert "loose file" in missing(folder, "retail")[0]
    assert missing(folder, "opents") == []
    (folder / "ecache01.mix").write_bytes(mix_bytes({"HELLO.AUD": aud_bytes([2])}))
    assert missing(folder, "retail") == []
    assert [load_sound(open_mod(folder, engine), "hello").samples[0] for engine in ("retail", "opents")] == [2, 1]


def test_samples_of_a_bag_take_turns(later_game):
    mod = open_mod(later_game, "yr")
    assert [load_sound(mod, "hello", turn).samples[0] for turn in (0, 1, 3)] == [1, 2, 1]
    assert volume(mod, "hello") == 0.8


def test_full_volume_is_one_under_vinifera(folder):
    (folder / "sound.ini").write_text(LIST + "[HELLO]\nVolume=0.5\n")
    assert volume(open_mod(folder, "vinifera"), "HELLO") == 0.5


def test_only_an_extension_finds_a_wav(later_game):
    (later_game / "three.wav").write_bytes(wav_bytes([3]))
    assert "The sample THREE is neither" in missing(later_game, "yr")[0]
    assert missing(later_game, "ares") == []
    assert load_sound(open_mod(later_game, "ares"), "HELLO", 2).samples[0] == 3


def test_editing_a_sounds_samples_checks_its_users_again(later_game):
    mod = open_mod(later_game, "yr")
    checker = IncrementalChecker(mod)
    checker.work()
    assert "missing-sound" in [problem.code for problem in checker.problems()]
    mended = set_value(mod.documents["soundmd.ini"], "HELLO", "Sounds", "one")
    checker.follow(mod.edited({"soundmd.ini": mended}), {"HELLO"})
    checker.work()
    assert "missing-sound" not in [problem.code for problem in checker.problems()]


def test_an_entry_past_the_end_of_its_bag_is_refused(later_game):
    (later_game / "audio.bag").write_bytes(b"\1\0")
    with pytest.raises(Refusal, match="cut off"):
        load_sound(open_mod(later_game, "yr"), "HELLO", 1)


def test_an_added_sound_names_its_sample(later_game):
    assert sample_names(new_object(open_mod(later_game), Kind.SOUND, "Boom").mod, "BOOM") == ["BOOM"]


@pytest.mark.parametrize("name", ["", "hello", "HELLO", "A,B", "none"])
def test_an_unfit_or_taken_id_is_not_added(folder, name):
    with pytest.raises(Refusal):
        new_object(open_mod(folder), Kind.SOUND, name)
