import os
import shutil
import zipfile
from pathlib import Path

import pytest

from editor.errors import Refusal
from editor.ini.editing import set_value
from editor.storage import backups
from editor.storage.backups import backed_up_folders, backup_as_mod, backups_of
from editor.storage.opening import open_mod
from editor.storage.restoring import put_back
from editor.storage.saving import save

FORMAT_1 = Path(__file__).parent / "formats" / "backup-1.zip"


def save_value(saved, name, value):
    mod = saved.edited({name: set_value(saved.documents[name], "A", "X", str(value))})
    save(mod, saved)
    return mod


def texts(mod):
    return {name: document.data for name, document in mod.documents.items()}


@pytest.fixture
def mod(tmp_path):
    (tmp_path / "rules.ini").write_bytes(b"[$Include]\n0=a/part.ini\n1=b/part.ini\n")
    (tmp_path / "art.ini").write_bytes(b"[A]\nX=art\n")
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "part.ini").write_bytes(f"[A]\nX={folder}\n".encode())
    return open_mod(tmp_path)


def test_each_backup_is_the_whole_mod_before_that_save_even_with_files_of_one_name(mod):
    history = [mod]
    for number, name in enumerate(mod.files):
        history.append(save_value(history[-1], name, number))
    found = backups_of(mod.folder)
    assert [backup.replaced for backup in found] == [("part.ini",), ("part.ini",), ("art.ini",), ("rules.ini",)]
    assert [texts(backup_as_mod(history[-1], backup)) for backup in found] == [*map(texts, history[-2::-1])]
    assert not list(mod.folder.rglob("*.zip"))


def test_their_number_is_bounded_and_the_original_and_the_latest_stay(mod):
    original = texts(mod)
    for number in range(backups.MOST_BACKUPS + 10):
        mod = save_value(mod, "art.ini", number)
    found = backups_of(mod.folder)
    assert len(found) == backups.MOST_BACKUPS and texts(backup_as_mod(mod, found[-1])) == original
    latest = [backup.contents()[mod.folder / "art.ini"] for backup in found[: backups.ALWAYS_KEPT]]
    assert latest == [b"[A]\nX=%d\n" % (number - back) for back in range(1, backups.ALWAYS_KEPT + 1)]


def test_their_size_is_bounded(mod, monkeypatch):
    monkeypatch.setattr(backups, "MOST_BYTES", 5000)
    original = texts(mod)
    for number in range(12):
        mod = save_value(mod, "art.ini", number)
    found = backups_of(mod.folder)
    assert sum(backup.path.stat().st_size for backup in found) <= 5000
    assert texts(backup_as_mod(mod, found[-1])) == original


def test_the_mods_that_were_saved_longest_ago_lose_theirs(tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "MOST_MODS", 2)
    for age, name in enumerate("abc"):
        backups.back_up(tmp_path / name, {tmp_path / name / "rules.ini": b"[A]"}, [])
        os.utime(backups_of(tmp_path / name)[0].path.parent, (1e9 + age, 1e9 + age))
    assert {folder.name for folder in backed_up_folders()} == {"b", "c"}


def test_a_deleted_mod_is_put_back(mod):
    save_value(mod, "art.ini", 1)
    shutil.rmtree(mod.folder)
    put_back(backups_of(*backed_up_folders())[0])
    assert texts(open_mod(mod.folder)) == texts(mod)


def test_what_a_backup_is_put_over_is_backed_up_first(mod):
    save_value(mod, "art.ini", 1)
    put_back(backups_of(mod.folder)[0])
    assert backups_of(mod.folder)[0].contents()[mod.folder / "art.ini"] == b"[A]\nX=1\n"


def test_a_damaged_or_newer_backup_is_passed_over(mod):
    for number in range(3):
        mod = save_value(mod, "art.ini", number)
    newest, middle, oldest = backups_of(mod.folder)
    newest.path.write_bytes(newest.path.read_bytes()[:100])
    with zipfile.ZipFile(middle.path, "w") as bundle:
        bundle.writestr("manifest.json", '{"version": 2}')
    assert backups_of(mod.folder) == [oldest]
    for backup, cause in ((newest, "damaged"), (middle, "newer version")):
        with pytest.raises(Refusal, match=cause):
            backup.contents()


def test_format_1_is_read(user_data):
    shelf = user_data / "backups" / "My mod-0123abcd"
    shelf.mkdir(parents=True)
    shutil.copyfile(FORMAT_1, shelf / "000001 2027-01-04 12.00.00.zip")
    (folder,) = backed_up_folders()
    backup = backups._read(next(shelf.iterdir()))
    assert (folder, backup.date.year, backup.replaced) == (Path("/Games/My mod"), 2027, ("rules.ini",))
    assert backup.contents() == {folder / "rules.ini": b"[A]\r\nName=Cit\xe9\r\n", folder / "INI/art.ini": b"[B]\r\n"}
