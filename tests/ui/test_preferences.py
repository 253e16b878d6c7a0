import pytest

from editor.mod.origin import Options
from editor.ui import preferences
from editor.ui.startup import starting_mod
from editor.ui.workspace import View

SPOILT = [[1], ["vehicle"], {"Vehicles": 1}, "a\0b", ["a\0b"], 7.5, None]


@pytest.mark.parametrize("spoilt", SPOILT, ids=repr)
def test_spoilt_settings_never_stop_the_window(open_window, sample, spoilt):
    for name in ("recent", "colours", "layout", "game_speed", "table_rows", "table_columns", "export_folder"):
        preferences.remember(name, spoilt)
    for name in ("selection", "program", "compared_with", "table_target"):
        preferences.remember_for(sample, name, spoilt)
    preferences.remember_for(sample, "options", dict.fromkeys(Options._fields, spoilt))
    assert starting_mod(None)[0].documents
    assert starting_mod(sample)[0].options._replace(layers=()) == Options()  # A name that is no layer does nothing.
    window = open_window(sample)
    for view in View:
        window.workspace.show_view(view)
    assert window.workspace.selected_object and window.table.panel.columns


@pytest.mark.parametrize("spoilt", SPOILT, ids=repr)
def test_one_spoilt_mod_leaves_the_settings_of_the_others(qapp, tmp_path, spoilt):
    preferences.remember("mods", {str(tmp_path): spoilt, str(tmp_path / "other"): {"program": "game.exe"}})
    assert preferences.recall_options(tmp_path) == Options()
    preferences.remember_for(tmp_path, "program", "sun.exe")
    assert [preferences.recall_for(each, "program") for each in (tmp_path, tmp_path / "other")] == [
        "sun.exe",
        "game.exe",
    ]


def test_an_unknown_encoding_is_forgotten(qapp, sample):
    preferences.remember_for(sample, "options", {"encodings": {"rules.ini": "runes", "art.ini": "cp1251"}})
    assert starting_mod(sample)[0].options.encodings == {"art.ini": "cp1251"}
