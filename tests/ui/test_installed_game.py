"""A fresh install is opened, saved and run."""

import sys

import pytest
from PySide6.QtWidgets import QFileDialog

from editor.folders import SAMPLE_MOD
from tests.assets.writers import write_game
from tests.ui.driving import answer, press, select, type_value

RULES = (SAMPLE_MOD / "rules.ini").read_bytes()


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path / "game", local={"RULES.INI": RULES, "ART.INI": (SAMPLE_MOD / "art.ini").read_bytes()})


@pytest.fixture
def picks(monkeypatch):
    """The answers that the file dialog will give. Asking once too often is an error."""
    answers = []
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(answers.pop()), ""))
    return answers


def launcher(folder):
    """A program that copies rules.ini of its current folder, as proof of where and when it ran."""
    windows = sys.platform == "win32"
    program = folder / ("play now.bat" if windows else "play now; really")
    program.write_text("@copy rules.ini seen.txt\n" if windows else "#!/bin/sh\ncp rules.ini seen.txt\n", "ascii")
    program.chmod(0o755)
    return program


def saw(folder, text):
    try:
        return text in (folder / "seen.txt").read_bytes()
    except OSError:
        return False


def test_the_first_save_writes_a_loose_copy_and_leaves_the_archive_alone(open_window, game):
    archive, window = (game / "TIBSUN.MIX").read_bytes(), open_window(game)
    select(window, "WHEEL")
    type_value(window, "Elasticity", "0.5")
    told = answer("OK")
    press("Ctrl+S")
    assert "TIBSUN.MIX/LOCAL.MIX" in told[0]
    assert {path.name: path.read_bytes() for path in game.iterdir()} == {
        "TIBSUN.MIX": archive,
        "rules.ini": RULES.replace(b"Elasticity=0.7 ", b"Elasticity=0.5 "),
    }


def test_f5_saves_then_starts_the_program_in_its_folder_and_asks_only_once(window, sample, picks, qtbot):
    picks.append(launcher(sample))
    select(window, "WHEEL")
    for text in ("0.61", "0.62"):
        type_value(window, "Elasticity", text)
        press("F5")
        qtbot.waitUntil(lambda text=text: saw(sample, f"Elasticity={text}".encode()), timeout=20_000)
    assert not window.isWindowModified()


def test_nothing_starts_when_the_save_fails(window, sample, picks):
    picks.append(launcher(sample))
    select(window, "WHEEL")
    type_value(window, "Elasticity", "0.5")
    (sample / "rules.ini").unlink()
    (sample / "rules.ini").mkdir()
    told = answer("Cancel")
    press("F5")
    assert "Your edits are still open" in told[0]
    assert len(picks) == 1


def test_a_program_that_will_not_start_is_reported_and_forgotten(window, sample, picks):
    picks += ["", sample / "art.ini"]
    told = answer("OK")
    press("F5")
    assert "could not be started" in told[0]
    window.activateWindow()
    select(window, "WHEEL")
    press("F5")
    assert picks == []


def test_f5_suggests_a_cncnet_client_and_starts_nothing_until_it_is_picked(window, sample, monkeypatch):
    for name in ("game.exe", "TiberianSun.exe"):
        (sample / name).touch()
    picks, suggested = ["", sample / "game.exe"], []

    def pick(parent, title, suggestion, kinds):
        suggested.append(suggestion)
        return str(picks.pop()), ""

    monkeypatch.setattr(QFileDialog, "getOpenFileName", pick)
    told = answer("OK")
    press("F5")
    assert "Pick TiberianSun.exe instead" in told[0]
    assert suggested == [str(sample / "TiberianSun.exe")] * 2
