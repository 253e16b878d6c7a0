import pytest

from editor.errors import Refusal
from editor.games.file_roles import Role
from editor.storage import other_files as module
from editor.storage.opening import open_mod
from editor.storage.other_files import other_files, with_other_files
from editor.storage.rereading import reread, with_data
from editor.storage.saving import save


@pytest.fixture
def mod(tmp_path):
    (tmp_path / "Maps").mkdir()
    (tmp_path / ".git").mkdir()
    for name in ("rules.ini", "Theme.INI", "Maps/a.map", "Maps/rules.ini", ".git/x.ini"):
        (tmp_path / name).write_bytes(b"[General]\r\nName=1\r\n")
    return open_mod(tmp_path)


def test_lists_the_files_that_are_not_loaded_nearest_first(mod, monkeypatch):
    assert other_files(mod) == [mod.folder / "Theme.INI", mod.folder / "Maps/rules.ini"]
    assert other_files(mod, (".map",)) == [mod.folder / "Maps/a.map"]
    assert other_files(with_other_files(mod, other_files(mod))) == []
    monkeypatch.setattr(module, "MOST_ENTRIES", len(list(mod.folder.iterdir())))
    assert other_files(mod) == [mod.folder / "Theme.INI"]


def test_no_layer_reads_one_and_none_is_loaded_twice(mod):
    more = with_other_files(mod, [mod.folder / "Maps/a.map", mod.folder / "Maps/rules.ini"])
    assert [name for name, file in more.files.items() if file.role is Role.OTHER] == ["Maps/a.map", "Maps/rules.ini"]
    assert more.layers == mod.layers and more.structure is mod.structure
    assert with_other_files(more, [mod.folder / "rules.ini", mod.folder / "Maps/../Maps/a.map"]) is more


def test_it_is_saved_and_read_again(mod):
    path = mod.folder / "Maps/a.map"
    saved = with_other_files(mod, [path, mod.folder / "Theme.INI"])
    edited = saved.edited({"Maps/a.map": with_data(saved.documents["Maps/a.map"], b"[A]\n")})
    assert save(edited, saved) == ["Maps/a.map"] and path.read_bytes() == b"[A]\n"
    assert reread(edited) is edited
    path.write_bytes(b"[B]\n")
    assert reread(edited).documents["Maps/a.map"].data == b"[B]\n"
    path.write_bytes("[Unreadable]\n".encode("utf-16"))
    assert "Maps/a.map" not in reread(edited).files
    with pytest.raises(Refusal, match="UTF-16"):
        reread(edited, ["Maps/a.map"])
    path.unlink()
    assert "Maps/a.map" not in reread(edited).files
    assert reread(edited, ["Maps/a.map"]).documents["Maps/a.map"].data == b"[A]\n"
