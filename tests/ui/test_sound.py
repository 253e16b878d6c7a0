import miniaudio
import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from editor.schema.kinds import Kind
from editor.ui.preview.flight_page import FlightPage
from editor.ui.sound import output as output_module
from editor.ui.sound.buttons import audition
from editor.ui.sound.output import output
from tests.assets.sound_writers import aud_bytes
from tests.mods import text_of
from tests.ui.driving import click, field, named, press, select, type_value


class MockDevice:
    def __init__(self, **options):
        self.running = False

    def start(self, mixer):
        self.running, self.mixer = True, mixer
        MockDevice.opened = self

    def close(self):
        self.running = False


def no_device(**options):
    raise miniaudio.MiniaudioError


@pytest.fixture(autouse=True)
def played(qapp, monkeypatch):
    """The sounds that were asked for. They go to a mock device."""
    asked, load = [], output_module.load_sound
    monkeypatch.setattr(miniaudio, "PlaybackDevice", MockDevice)
    monkeypatch.setattr(output_module, "load_sound", lambda *args: asked.append(args[1]) or load(*args))
    yield asked
    output().close()


def heard(frames=2000):
    return np.frombuffer(MockDevice.opened.mixer.send(frames), np.int16)


def click_play(view, row):
    cell = view.visualRect(view.model().index(row, 0))
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(cell.right() - 10, cell.center().y()))


def user_of(window, sound, key):
    mod = window.workspace.mod
    return next(user.name for user, by in mod.users(mod.object(Kind.SOUND, sound)) if by.name == key)


def play_through(page, played):
    """The frame and the name of each sound of one pass."""
    page.clock.go_to(0)
    played.clear()
    page.clock.play()
    cues = []
    for frame in range(page.clock.last_frame + 2):
        page.clock.frame = frame
        page.clock.moved.emit()
        cues += [(frame, sound) for sound in played[len(cues) :]]
    return cues


def flight_page(qtbot, window, name):
    select(window, name)
    qtbot.waitUntil(lambda: bool((page := window.findChild(FlightPage)) and page.isVisible() and page.controller.now))
    return window.findChild(FlightPage)


def test_a_list_plays_each_of_its_sounds_in_turn(window, played):
    select(window, user_of(window, "CRACK", "Report"))
    window.workspace.set_value(window.workspace.selection, "Report", "CRACK,ZAP")
    field(window, "Report")
    for _ in range(3):
        press("Ctrl+Space")
    assert played == ["CRACK", "ZAP", "CRACK"]
    assert heard().max() > 5000


def test_each_audition_of_a_sound_takes_its_next_sample(monkeypatch):
    turns = []
    monkeypatch.setattr(output(), "play", lambda mod, sound, turn: turns.append(turn))
    for _ in range(2):
        audition(None, "ZAP", None)
    assert turns[1] == turns[0] + 1


def test_the_picker_plays_a_choice_without_taking_it(window, played):
    select(window, user_of(window, "THUD", "BounceSound"))
    line = field(window, "BounceSound")
    press("Alt+Down")
    popup = QApplication.activePopupWidget()
    click_play(popup, 0)
    assert (played, line.text(), popup.isVisible()) == (["BANG"], "THUD", True)
    popup.hide()


def test_a_list_of_sounds_plays_a_chip_and_a_choice(window, played):
    select(window, user_of(window, "CRACK", "Report"))
    chips = field(window, "Report")
    QTest.mouseClick(chips, Qt.MouseButton.LeftButton, pos=chips.box(0).center())
    QTest.mouseDClick(chips, Qt.MouseButton.LeftButton, pos=chips.box(0).center())
    press("Alt+Down")
    popup = QApplication.activePopupWidget()
    click_play(popup, 1)
    popup.hide()
    assert played == ["CRACK", "CLANG"]


def test_a_damaged_or_missing_file_is_told(open_window, sample):
    (sample / "ecache02.mix").unlink()
    (sample / "thud.aud").write_bytes(b"rubbish")
    window = open_window(sample)
    select(window, user_of(window, "THUD", "BounceSound"))
    for key, words in (("BounceSound", "THUD.AUD is cut off or damaged"), ("ExpireSound", "BANG.AUD is neither")):
        field(window, key)
        press("Ctrl+Space")
        assert words in QToolTip.text()


def test_sounds_are_mixed_and_clipped_and_then_end(open_window, sample):
    (sample / "ecache02.mix").unlink()
    (sample / "zap.aud").write_bytes(aud_bytes([12000] * 1000))
    mod = open_window(sample).workspace.mod
    for count, level in ((2, 24000), (3, 32767)):
        for _ in range(count):
            output().play(mod, "ZAP")
        assert heard()[1000] == pytest.approx(level, abs=50)
        assert not heard().any()


def test_playback_is_muted_until_switched_on_and_sounds_on_the_frames(qtbot, window, played):
    page = flight_page(qtbot, window, user_of(window, "THUD", "BounceSound"))
    assert play_through(page, played) == []
    click(page, "Sound")
    cues = play_through(page, played)
    thuds = [(event.frame, "THUD") for event in page.controller.flight.events if event.sound == "THUD"]
    assert thuds and [cue for cue in cues if cue[1] == "THUD"] == thuds
    played.clear()
    page.clock.go_to(0)
    page.clock.go_to(page.clock.last_frame)
    assert played == []


def test_a_weapon_and_an_animation_sound_once_as_they_start(qtbot, window, played):
    page = flight_page(qtbot, window, user_of(window, "WHOOSH", "Report"))
    click(page, "Sound")
    first, *later = play_through(page, played)
    assert first == (0, "WHOOSH")
    assert "BANG" in dict(later).values()
    assert play_through(flight_page(qtbot, window, user_of(window, "PLOP", "Report")), played) == [(1, "PLOP")]


def test_without_a_device_playback_says_so_and_goes_on(qtbot, window, played, monkeypatch):
    monkeypatch.setattr(miniaudio, "PlaybackDevice", no_device)
    page, notices = flight_page(qtbot, window, user_of(window, "WHOOSH", "Report")), []
    window.workspace.noticed.connect(notices.append)
    page.clock.go_to(0)
    click(page, "Sound")
    play_through(page, played)
    assert notices == ["No audio device was found, so nothing can be heard."]
    assert page.clock.playing and not page.playback_bar.sound.isChecked()


def test_a_sound_key_leads_to_a_form_that_plays_and_edits_the_sound(qtbot, window, played):
    select(window, user := user_of(window, "THUD", "BounceSound"))
    field(window, "BounceSound")
    press("F12")
    assert window.workspace.selection == (Kind.SOUND, "THUD")
    click(window.inspector, "Play")
    assert played == ["THUD"]
    type_value(window, "Priority", "12")
    assert "[THUD]\nPriority=12" in text_of(window.workspace.mod, "sound.ini").replace("\r", "")
    assert "ECACHE02.MIX/THUD.AUD" in named(window, "Key facts").toPlainText()
    qtbot.waitUntil(lambda: user in named(window, "Relations").toPlainText())
