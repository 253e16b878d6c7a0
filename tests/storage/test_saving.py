"""Saving, under real faults."""

import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from editor.errors import Refusal
from editor.folders import SAMPLE_MOD
from editor.ini.editing import set_value
from editor.storage import backups, replacing, save_lock
from editor.storage.opening import open_mod
from editor.storage.saving import ChangedOnDisk, NoBackup, save

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")
CLI = [sys.executable, "-m", "editor.cli"]
PROJECT = SAMPLE_MOD.parents[1]

SAVE_BOTH = """
import sys
from editor.errors import Refusal
from tests.storage.test_saving import edited_twice, save
mods = edited_twice(sys.argv[1])
{before}
try:
    save(*mods)
except Refusal as refusal:
    print(refusal)
"""
# Stops at the nth thing that the save does to the disk, and waits there to be killed.
PAUSE = """
import editor.storage.backups, time
left = int(sys.argv[2])
def pause(event, arguments):
    global left
    if event in ("open", "os.rename", "os.remove") and (left := left - 1) == 0:
        print("paused", flush=True)
        time.sleep(600)
sys.addaudithook(pause)
"""


def edited_twice(folder):
    saved = open_mod(folder)
    names = ("rules.ini", "art.ini")
    return saved.edited({name: set_value(saved.documents[name], "New", "Key", "1") for name in names}), saved


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def python(before, *arguments):
    return [sys.executable, "-c", SAVE_BOTH.format(before=before), *map(str, arguments)]


def output_of(command):
    return subprocess.run(command, capture_output=True, text=True, check=True, cwd=PROJECT).stdout


@pytest.fixture
def in_a_mount_space():
    """Runs a shell script where it may mount what it likes, unseen by anything else."""
    if not shutil.which("unshare") or subprocess.run(["unshare", "-rm", "true"], capture_output=True).returncode:
        pytest.skip("mounting is not allowed")
    return lambda script, *arguments: output_of(["unshare", "-rm", "sh", "-ec", script, *map(str, arguments)])


def test_only_edited_files_are_written_and_nothing_is_left_beside_them(sample):
    before, untouched = files(sample), (sample / "sound.ini").stat()
    mod, saved = edited_twice(sample)
    assert save(saved, saved) == [] and not backups.backups_of(saved.folder)
    assert save(mod, saved) == ["rules.ini", "art.ini"]
    assert files(sample) == before | {name: mod.documents[name].data for name in ("rules.ini", "art.ini")}
    assert (sample / "sound.ini").stat().st_mtime_ns == untouched.st_mtime_ns


def test_a_kill_at_any_step_leaves_each_file_whole_and_the_next_save_tidies_up(sample):
    old = files(sample)
    mod, saved = edited_twice(sample)
    states = set()
    for step in range(2, 99, 2):
        with subprocess.Popen(python(PAUSE, sample, step), stdout=subprocess.PIPE, cwd=PROJECT) as process:
            paused = process.stdout.readline()
            process.kill()
        now = files(sample)
        assert all(now[name] in (old[name], mod.documents[name].data) for name in mod.documents)
        assert all(backup.contents() for backup in backups.backups_of(mod.folder))
        states.add((now["rules.ini"] != old["rules.ini"], now["art.ini"] != old["art.ini"], len(now) > len(old)))
        save(mod, saved)
        assert files(sample).keys() == old.keys()
        save(saved, mod)
        if not paused:
            break
    assert {(False, False, True), (True, False, True), (True, True, False)} <= states


@posix_only
def test_a_write_that_runs_out_of_room_changes_nothing(sample):
    before = files(sample)
    said = output_of(python("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))", sample))
    assert "rules.ini could not be saved: File too large" in said and files(sample) == before


def test_a_full_disk_changes_nothing(sample, tmp_path, in_a_mount_space):
    (disk := tmp_path / "disk").mkdir()
    script = f"""mount -t tmpfs -o size=2m tmpfs "$0"; cp '{sample}'/* "$0"; cat /dev/zero > "$0/filler" || true
        "$@"; rm "$0/filler"; diff -r '{sample}' "$0" """
    assert "could not be saved: No space left" in in_a_mount_space(script, disk, *python("", disk))


def test_a_full_data_disk_is_explained(sample, user_data, in_a_mount_space):
    before = files(sample)
    script = (
        'mount -t tmpfs -o size=16k tmpfs "$0"; cat /dev/zero > "$0/filler" || true; "$@"; find "$0" -name "*.part"'
    )
    said = in_a_mount_space(script, user_data, *python("", sample))
    assert f"No backup could be made in {user_data / 'backups'}: No space left" in said and ".part" not in said
    assert files(sample) == before


def test_when_the_second_file_is_busy_the_first_is_put_back(sample, in_a_mount_space):
    before = files(sample)
    said = in_a_mount_space('mount --bind "$0" "$0"; "$@"', sample / "art.ini", *python("", sample))
    assert said.startswith("art.ini could not be saved") and files(sample) == before


@pytest.fixture
def hold(monkeypatch):
    """Opens a file as the game or a virus scanner does. Windows then refuses to replace it; elsewhere that is faked."""
    held, replace = {}, Path.replace

    def as_on_windows(source, target):
        if target in held and not held[target].closed:
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", as_on_windows)
    yield lambda path: held.setdefault(path.resolve(), path.open("rb"))
    for file in held.values():
        file.close()


def test_a_locked_second_file_changes_nothing(sample, hold):
    before = files(sample)
    hold(sample / "art.ini")
    with pytest.raises(Refusal, match=r"art\.ini could not be saved.*may have it open"):
        save(*edited_twice(sample))
    assert files(sample) == before


def test_a_lock_that_passes_is_waited_for(sample, hold):
    mod, saved = edited_twice(sample)
    threading.Timer(0.2, hold(sample / "rules.ini").close).start()
    save(mod, saved)
    assert (sample / "rules.ini").read_bytes() == mod.documents["rules.ini"].data


def test_a_read_only_file_stops_the_whole_save(sample):
    before = files(sample)
    (sample / "art.ini").chmod(0o444)
    with pytest.raises(Refusal, match=r"art\.ini is read-only"):
        save(*edited_twice(sample))
    assert files(sample) == before


@posix_only
def test_a_link_is_followed_and_permissions_are_kept(sample, tmp_path):
    real = shutil.move(sample / "rules.ini", tmp_path / "in git.ini")
    real.chmod(0o640)
    (sample / "rules.ini").symlink_to(real)
    save(*edited_twice(sample))
    assert (sample / "rules.ini").is_symlink() and b"[New]" in real.read_bytes()
    assert real.stat().st_mode & 0o777 == 0o640


@pytest.fixture
def twin(sample, tmp_path):
    """A hard link to the sample's rules."""
    (twin := tmp_path / "twin.ini").hardlink_to(sample / "rules.ini")
    return twin


def test_only_a_file_with_several_links_is_written_in_place(sample, twin):
    mod, saved = edited_twice(sample)
    art = (sample / "art.ini").stat().st_ino
    for new, old in ((mod, saved), (saved, mod)):
        save(new, old)
        assert twin.samefile(sample / "rules.ini") and twin.read_bytes() == new.documents["rules.ini"].data
        assert backups.backups_of(mod.folder)[0].contents()[sample / "rules.ini"] == old.documents["rules.ini"].data
        assert art != (art := (sample / "art.ini").stat().st_ino)


def test_a_linked_file_is_put_back_when_the_next_one_fails(sample, twin, hold):
    before = files(sample)
    hold(sample / "art.ini")
    with pytest.raises(Refusal, match=r"art\.ini could not be saved"):
        save(*edited_twice(sample))
    assert files(sample) == before and twin.samefile(sample / "rules.ini")


def test_a_write_in_place_that_fails_halfway_is_taken_back(sample, twin, monkeypatch):
    before, write_over = files(sample), replacing._write_over

    def failing_once(target, data):
        monkeypatch.setattr(replacing, "_write_over", write_over)
        write_over(target, data[:100])
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(replacing, "_write_over", failing_once)
    with pytest.raises(Refusal, match="No space left"):
        save(*edited_twice(sample))
    assert files(sample) == before


def test_extended_attributes_are_kept_and_the_date_is_new(sample):
    path = sample / "rules.ini"
    try:
        os.setxattr(path, "user.note", b"mine")
    except (AttributeError, OSError):
        pytest.skip("needs extended attributes")
    os.utime(path, (1, 1))
    save(*edited_twice(sample))
    assert os.getxattr(path, "user.note") == b"mine" and path.stat().st_mtime > 1


@pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")
def test_the_access_list_is_kept(sample):
    path = sample / "rules.ini"
    output_of(["icacls", path, "/grant", "*S-1-5-32-546:R"])  # Guests may read it.
    before = output_of(["icacls", path])
    save(*edited_twice(sample))
    assert output_of(["icacls", path]) == before


def test_a_file_that_the_mod_lacks_is_created_only_when_it_is_named(sample):
    (sample / "art.ini").unlink()
    before, mods = files(sample), edited_twice(sample)
    with pytest.raises(Refusal, match=r"no art\.ini"):
        save(*mods)
    assert files(sample) == before
    assert save(*mods, create=["art.ini"]) == ["rules.ini", "art.ini"]
    backup = backups.backups_of(mods[0].folder)[0]
    assert sample / "art.ini" not in backup.contents()  # Restoring it must not leave an empty one.


def test_a_removed_file_comes_back_when_the_next_one_fails(sample, hold):
    before = files(sample)
    hold(sample / "art.ini")
    with pytest.raises(Refusal, match=r"art\.ini could not be saved"):
        save(*edited_twice(sample), remove=["rules.ini"])
    assert files(sample) == before


def test_a_deleted_folder_is_named(sample):
    mods = edited_twice(sample)
    shutil.rmtree(sample)
    with pytest.raises(Refusal, match="gone"):
        save(*mods)


@pytest.mark.parametrize("during_the_save", [False, True])
def test_an_outside_change_is_never_overwritten(sample, monkeypatch, during_the_save):
    before, mods = files(sample), edited_twice(sample)

    def change(*_):
        (sample / "art.ini").write_bytes(b"theirs")

    monkeypatch.setattr(backups, "back_up", change) if during_the_save else change()
    with pytest.raises(ChangedOnDisk, match=r"art\.ini"):
        save(*mods)
    assert files(sample) == before | {"art.ini": b"theirs"}


def test_no_backup_means_no_save_unless_that_is_asked_for(sample, user_data):
    before, mods = files(sample), edited_twice(sample)
    (user_data / "backups").write_bytes(b"")
    with pytest.raises(NoBackup):
        save(*mods)
    assert files(sample) == before
    assert save(*mods, backup=False) and files(sample) != before


def test_sets_at_the_same_time_all_land(sample):
    keys = [f"Key{number}" for number in range(6)]
    calls = [[*CLI, "set", sample, "WHEEL", key, "1"] for key in keys]
    processes = [subprocess.Popen(call, stdout=subprocess.DEVNULL, cwd=PROJECT) for call in calls]
    assert [process.wait() for process in processes] == [0] * len(keys)
    assert set(keys) <= set(open_mod(sample).layers[0].section("WHEEL"))


def test_a_turn_that_never_comes_is_refused(sample):
    with save_lock.save_lock(sample):
        said = output_of(python(f"import {save_lock.__name__} as save_lock; save_lock.PATIENCE_SECONDS = 0.1", sample))
    assert "Another program is still saving" in said
