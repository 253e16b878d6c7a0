import shutil

from editor.folders import SAMPLE_MOD
from editor.storage.backups import backups_of
from editor.storage.opening import open_mod
from tests.ui.driving import answer, click, in_next_dialog, press, type_value
from tests.ui.recovery.helpers import WHEEL, guarded, wheel


def saved_elasticity(folder):
    return open_mod(folder).get(WHEEL).text("Elasticity")


def test_a_read_only_file_can_be_tried_again(window, sample):
    type_value(window, "Elasticity", "0.31")
    (sample / "rules.ini").chmod(0o444)
    said = answer("Cancel")
    press("Ctrl+S")
    assert "rules.ini is read-only" in said[0] and window.isWindowModified()
    in_next_dialog(lambda box: ((sample / "rules.ini").chmod(0o644), click(box, "Try again")))
    assert window.file_actions.save()
    assert saved_elasticity(sample) == "0.31"


def test_a_place_that_cannot_be_written_offers_another(window, sample, elsewhere):
    before = saved_elasticity(sample)
    type_value(window, "Elasticity", "0.31")
    (sample / "rules.ini").chmod(0o444)
    answer("Save elsewhere…")
    assert window.file_actions.save()
    assert (saved_elasticity(elsewhere), saved_elasticity(sample)) == ("0.31", before)
    assert (window.workspace.mod.folder, window.workspace.selection) == (elsewhere, WHEEL)
    window.workspace.undo_stack.undo()
    assert wheel(window, "Elasticity") == before


def test_a_deleted_folder_is_recreated_whole(window, sample):
    type_value(window, "Elasticity", "0.31")
    shutil.rmtree(sample)
    said = answer("Recreate")
    assert window.file_actions.save()
    assert "is gone" in said[0] and saved_elasticity(sample) == "0.31"
    assert (sample / "art.ini").read_bytes() == (SAMPLE_MOD / "art.ini").read_bytes()


def test_a_deleted_folder_is_saved_elsewhere_and_nothing_there_is_overwritten(window, sample, elsewhere):
    type_value(window, "Elasticity", "0.31")
    shutil.rmtree(sample)
    (elsewhere / "rules.ini").write_bytes(b"another mod")
    answer("Save elsewhere…")
    assert window.file_actions.save()
    assert saved_elasticity(elsewhere / "sample") == "0.31" and not sample.exists()
    assert (elsewhere / "rules.ini").read_bytes() == b"another mod"


def test_the_sample_is_saved_to_a_copy_with_its_artwork(qtbot, open_window, elsewhere):
    window = guarded(qtbot, open_window(SAMPLE_MOD))
    window.workspace.set_value(WHEEL, "Elasticity", "0.31")
    assert window.file_actions.save()
    assert saved_elasticity(elsewhere) == "0.31" != saved_elasticity(SAMPLE_MOD)
    assert {path.name for path in elsewhere.iterdir()} == {path.name for path in SAMPLE_MOD.iterdir()}


def test_a_backup_that_fails_is_explained_and_can_be_done_without(window, sample, user_data):
    (user_data / "backups").write_bytes(b"in the way")
    type_value(window, "Elasticity", "0.31")
    said = answer("Save without a backup")
    assert window.file_actions.save()
    assert "No backup could be made" in said[0] and saved_elasticity(sample) == "0.31"


def test_a_file_that_notepad_made_utf16_is_converted_and_merged(window, sample):
    type_value(window, "Elasticity", "0.31")
    path = sample / "rules.ini"
    path.write_bytes((path.read_bytes().decode() + ";from Notepad\r\n").encode("utf-16"))
    answer("Convert")
    assert window.file_actions.save()
    assert saved_elasticity(sample) == "0.31" and path.read_bytes().endswith(b";from Notepad\r\n")
    assert backups_of(sample)[-1].contents()[path].startswith(b"\xff\xfe")


def test_a_file_that_was_deleted_on_purpose_can_stay_so(window, sample):
    type_value(window, "Elasticity", "0.31")
    (sample / "art.ini").unlink()
    answer("Leave deleted")
    assert window.file_actions.save()
    assert saved_elasticity(sample) == "0.31" and not (sample / "art.ini").exists()


def test_a_save_does_not_merge_into_a_file_that_is_still_being_written(window, sample):
    type_value(window, "Elasticity", "0.31")
    half = (sample / "rules.ini").read_bytes()[:-300]
    (sample / "rules.ini").write_bytes(half)
    said = answer("Cancel")
    assert not window.file_actions.save()
    assert "still writing" in said[0] and (sample / "rules.ini").read_bytes() == half
