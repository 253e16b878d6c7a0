import cProfile

import pytest

from editor.ini.editing import set_value
from editor.mod.origin import Options
from editor.storage.merging.mods import replayed, unsaved_edits
from editor.storage.opening import open_mod
from editor.storage.rereading import reread
from editor.storage.saving import save
from tests.assets.writers import write_game


@pytest.fixture
def saved(tmp_path):
    (tmp_path / "rules.ini").write_bytes(b"[$Include]\n0=part.ini\n[A]\nX=1\n")
    (tmp_path / "part.ini").write_bytes(b"[A]\nX=1\n")
    (tmp_path / "art.ini").write_bytes(b"[A]\nX=1\n")
    return open_mod(tmp_path)


def edit_and_save_after_rereading(saved, name):
    mod = saved.edited({name: set_value(saved.documents[name], "A", "X", "2")})
    fresh = reread(saved, [name])
    return save(replayed(unsaved_edits(mod, saved, fresh), fresh).mod, fresh)


def test_with_no_change_it_is_the_same_mod(saved):
    (saved.folder / "rules.ini").touch()
    (saved.folder / "debug.log").write_bytes(b"")
    assert reread(saved) is saved


def test_an_edited_file_that_is_no_longer_included_can_still_be_saved(saved):
    (saved.folder / "rules.ini").write_bytes(b"[A]\nX=1\n")
    (saved.folder / "part.ini").write_bytes(b"[A]\nX=1\nY=1\n")
    assert "part.ini" not in reread(saved).files
    assert edit_and_save_after_rereading(saved, "part.ini") == ["part.ini"]
    assert (saved.folder / "part.ini").read_bytes() == b"[A]\nX=2\nY=1\n"


def test_edits_follow_a_file_whose_name_changed_case(saved):
    (saved.folder / "art.ini").rename(saved.folder / "between").rename(saved.folder / "ART.INI")
    assert edit_and_save_after_rereading(saved, "art.ini") == ["ART.INI"]
    assert (saved.folder / "ART.INI").read_bytes() == b"[A]\nX=2\n"


def test_deleted_rules_stay_unless_the_archives_have_some(saved):
    (saved.folder / "rules.ini").unlink()
    assert reread(saved).documents["rules.ini"] is saved.documents["rules.ini"]
    write_game(saved.folder, local={"RULES.INI": b"[Stock]\nX=1\n"})
    assert reread(saved).documents["rules.ini"].data == b"[Stock]\nX=1\n"
    assert reread(saved, ["rules.ini"]).documents["rules.ini"] is saved.documents["rules.ini"]


@pytest.mark.parametrize("opened", ["", "a.map"])
def test_a_deleted_map_leaves_the_mod_unless_it_is_edited(tmp_path, saved, opened):
    (path := tmp_path / "a.map").write_bytes(b"[A]\nX=1\n")
    saved = open_mod(tmp_path / opened, options=Options(map=path))
    path.unlink()
    without, edited = reread(saved), reread(saved, ["a.map"])
    assert ("a.map" in without.files, without.options.map) == (False, None)
    assert (edited.layers[-1].main.name, edited.options.map) == ("a.map", path)


@pytest.mark.parametrize(("opened", "name"), [("", "part.ini"), ("rules.ini", "rules.ini"), ("a.map", "a.map")])
def test_any_file_may_change_case_even_the_one_that_was_opened(tmp_path, saved, opened, name):
    (tmp_path / "a.map").write_bytes(b"[A]\nX=1\n")
    saved = open_mod(tmp_path / opened)
    (tmp_path / name).rename(tmp_path / "between").rename(tmp_path / name.upper())
    assert [each.upper() for each in edit_and_save_after_rereading(saved, name)] == [name.upper()]
    assert b"X=2" in (tmp_path / name.upper()).read_bytes() and name not in [path.name for path in tmp_path.iterdir()]


def test_the_file_that_the_mod_was_opened_by_may_be_deleted(tmp_path, saved):
    saved = open_mod(tmp_path / "art.ini")
    (tmp_path / "art.ini").unlink()
    assert edit_and_save_after_rereading(saved, "rules.ini") == ["rules.ini"]


def test_edited_art_stays_whole_when_its_archive_goes(tmp_path, saved):
    (tmp_path / "art.ini").unlink()
    write_game(tmp_path, local={"ART.INI": b"[A]\nX=1\n[B]\nX=1\n"})
    saved = open_mod(tmp_path)
    (tmp_path / "TIBSUN.MIX").unlink()
    edit_and_save_after_rereading(saved, "art.ini")
    assert (tmp_path / "art.ini").read_bytes() == b"[A]\nX=2\n[B]\nX=1\n"


def test_the_work_grows_in_step_with_the_number_of_includes(tmp_path):
    def calls(count):
        (folder := tmp_path / str(count)).mkdir()
        (folder / "rules.ini").write_text("[$Include]\n" + "".join(f"{each}={each}.ini\n" for each in range(count)))
        for each in range(count):
            (folder / f"{each}.ini").write_text(f"[S{each}]\nX=1\n")
        with cProfile.Profile() as profile:
            assert len(reread(open_mod(folder)).files) == count + 2
        return sum(entry.callcount for entry in profile.getstats())

    calls(1)
    assert calls(200) < 4.2 * calls(50)
