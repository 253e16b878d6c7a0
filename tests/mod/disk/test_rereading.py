import pytest

from editor.ini.editing import set_value
from editor.mod.disk.opening import open_mod
from editor.mod.disk.rereading import reread
from editor.mod.keeping.merging.mods import replayed, unsaved_edits
from editor.mod.keeping.saving import save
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
