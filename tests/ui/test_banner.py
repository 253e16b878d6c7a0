"""The strip above the form."""

from editor.storage.opening import open_mod
from editor.ui.banner import Banner
from editor.ui.workspace import Workspace
from tests.ui.driving import named


def test_the_note_about_packing_stays_closed(qtbot, tmp_path):
    (source := tmp_path / "MIX" / "expand71").mkdir(parents=True)
    (source / "rules.ini").write_text("[General]\nName=Mine\n")
    workspace = Workspace(open_mod(tmp_path))
    qtbot.addWidget(banner := Banner(workspace))
    workspace.open(workspace.mod)
    assert banner.isVisible() and "packed again" in banner.label.text()
    named(banner, "Hide this message").click()
    workspace.open(workspace.mod)
    assert not banner.isVisible()
