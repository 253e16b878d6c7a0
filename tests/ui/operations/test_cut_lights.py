"""The form says when a later layer cuts a light to a whole number."""

from editor.ui.form.remarks import remarks_on
from tests.ui.driving import select


def test_the_form_gives_the_value_that_the_game_uses_and_why(open_window, tmp_path):
    (tmp_path / "rules.ini").write_text("[BuildingTypes]\n0=LAMP\n[LAMP]\nLightIntensity=0.2\n")
    (tmp_path / "firestrm.ini").write_text("[LAMP]\nCost=5\n")
    window = open_window(tmp_path)
    select(window, "LAMP")
    lamp = window.workspace.selected_object
    note = remarks_on(window.workspace, lamp, lamp.key("LightIntensity")).note
    assert note.startswith("The game uses 0, as firestrm.ini has this section")
