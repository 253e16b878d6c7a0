"""The art and sound files that wait for the next save."""

import pytest

from editor.errors import Refusal
from editor.mod.editing import set_value
from editor.mod.history import Edit
from editor.storage import saving
from editor.storage.opening import open_mod
from editor.storage.recovery import read_recovery, write_recovery
from tests.storage.test_client_layout import TANK
from tests.storage.test_opening import RULES, folder_with

FILES = {"NEW.VXL": b"model"}


@pytest.fixture
def saved(tmp_path):
    return open_mod(folder_with(tmp_path / "mod", {"rules.ini": RULES}))


def test_they_are_saved_with_no_other_edit_and_a_redo_does_not_add_them_again(saved):
    assert not saved.archives.is_loose("NEW.VXL")
    mod = saved.with_pending(FILES)
    assert saving.save(mod, saved) == ["NEW.VXL"]
    assert (saved.folder / "NEW.VXL").read_bytes() == b"model"
    assert not Edit.between(saved, mod).applied_to(saved).pending


def test_they_are_never_saved_into_a_sample(saved, monkeypatch):
    monkeypatch.setattr(saving, "RESOURCES", saved.folder.resolve())
    with pytest.raises(Refusal, match="part of Ricochet"):
        saving.save(saved.with_pending(FILES), saved)


def test_they_are_in_place_before_the_text_that_names_them(saved, monkeypatch):
    placed = []
    monkeypatch.setattr(saving, "put_in_place", lambda _, path: placed.append(path.name))
    saving.save(set_value(saved, TANK, "Image", "NEW").with_pending(FILES), saved)
    assert placed == ["NEW.VXL", "rules.ini"]


def test_an_undo_brings_back_one_that_was_reverted(saved):
    revert = Edit.between(saved.with_pending(FILES), saved)
    assert revert.inverted().applied_to(saved).pending == FILES


def test_recovery_keeps_them_with_no_other_edit(saved, user_data):
    write_recovery(user_data / "r.zip", saved.with_pending(FILES), saved, None)
    assert read_recovery(user_data / "r.zip").pending == FILES


def test_a_save_that_was_killed_before_the_text_is_still_to_be_recovered(saved, user_data):
    write_recovery(user_data / "r.zip", set_value(saved, TANK, "Image", "NEW").with_pending(FILES), saved, None)
    (saved.folder / "NEW.VXL").write_bytes(b"model")
    assert not read_recovery(user_data / "r.zip").is_on_disk
