"""An object's artwork: an animation playing with the engine's timing, a sprite, or a model that can be turned."""

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QComboBox, QLabel, QSlider, QToolButton, QWidget

from editor.artwork.colours import colour_schemes, scheme_of
from editor.artwork.loading import Figure, Sprite, load_artwork, load_cameo
from editor.artwork.sequences import standing_frame
from editor.errors import Refusal
from editor.mod.model import GameObject
from editor.parameters.animation import animation_of
from editor.parameters.marks import Mark
from editor.schema.kinds import Kind
from editor.simulation.animation import HIDDEN, Reel, reel_of
from editor.ui.art.captions import file_words, sequence_words, timing_words
from editor.ui.art.drawing import opacity_of, to_image
from editor.ui.art.line_up import LineUp
from editor.ui.art.mark_drag import MarkDrag
from editor.ui.art.marked_canvas import MarkedCanvas
from editor.ui.combo_boxes import long_list
from editor.ui.icons import swatch
from editor.ui.layouts import hbox, vbox
from editor.ui.style import plain_label, small_font
from editor.ui.workspace import Workspace

REST_FRAMES = 10  # Between two showings of an animation that ends.
TICKS_PER_SPRITE_FRAME = 2
DEGREES_PER_TICK = 3
DAMAGED_FRAME = 1


class ArtworkViewer(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._obj: GameObject | None = None
        self._reel: Reel | None = None
        self._age = 0
        self._words = ""
        self._fault = ""  # About the first damaged frame met.
        self._chosen_scheme: str | None = None
        self._schemes: dict[str, tuple[int, int, int]] = {}

        self.canvas = MarkedCanvas(self._start_drag)
        self.line_up = LineUp(workspace, self.canvas)
        self.caption = plain_label(wrap=True)
        self.caption.setFont(small_font())
        self.caption.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.play = QToolButton()
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.readout = QLabel()
        self.colour = long_list(QComboBox(), "House colour", 8)
        self._controls = QWidget()
        self._timer = QTimer(self)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._lay_out()

        self._timer.timeout.connect(self._advance)
        self.play.toggled.connect(self._run_clock)
        self.slider.valueChanged.connect(self._show_position)
        self.slider.actionTriggered.connect(self._pause)
        self.line_up.changed.connect(self._reload)
        self.line_up.sequence.activated.connect(lambda: self.play.setChecked(True))
        self.line_up.facing.valueChanged.connect(self._show_first_frame)
        self.line_up.damaged.clicked.connect(self._show_damage)
        self.canvas.dragged.connect(self._turn_to)
        self.colour.textActivated.connect(self._choose_scheme)
        workspace.game_speed_changed.connect(self._reload)
        workspace.opened.connect(self._forget)

    def show_object(self, obj: GameObject) -> None:
        another = self._obj is None or self._obj.id != obj.id
        self._obj, reel = obj, self._reel
        if another:
            self._chosen_scheme = None
            self.canvas.let_go()
        self._load(obj, another)
        if another or self._reel != reel:
            self._age = 0
        if another:
            self.play.setChecked(obj.kind is Kind.ANIM or self.line_up.is_animated)
            frame = standing_frame(obj, 0) if isinstance(self.canvas.artwork, Sprite) else 0
            self._slide_to(frame)
        self._run_clock()
        self._show_current()

    def showEvent(self, event: QEvent) -> None:
        self._run_clock()

    def hideEvent(self, event: QEvent) -> None:
        self._timer.stop()

    def event(self, event: QEvent) -> bool:
        """Reload when the window becomes active, since the user may have repacked the archives meanwhile."""
        if event.type() is QEvent.Type.WindowActivate and self.isVisible() and self._obj:
            self._obj.mod.archives.refresh()
            self._reload()
        return super().event(event)

    def _forget(self) -> None:
        self._obj = None

    def _lay_out(self) -> None:
        self.play.setCheckable(True)
        self.play.setMinimumWidth(self.fontMetrics().horizontalAdvance("  Pause  "))
        self.readout.setMinimumWidth(self.fontMetrics().horizontalAdvance("frame 000"))
        self.colour.setToolTip("The house colour to show it in. This changes nothing in the mod.")
        hbox(self.play, self.slider, self.readout, self.colour, parent=self._controls, margins=(0, 0, 0, 0))
        below = vbox(self._controls, self.line_up, self.caption, margins=(8, 0, 8, 6))
        vbox(self.canvas, below, parent=self, margins=(0, 0, 0, 0))

    def _load(self, obj: GameObject, another: bool) -> None:
        artwork, self._reel, self._fault, words = None, None, "", []
        try:
            artwork = load_artwork(obj, self._chosen_scheme)
        except Refusal as refusal:
            self.canvas.message = str(refusal)
        self.canvas.artwork, self.canvas.opacity = artwork, opacity_of(obj)
        advice = self.line_up.load(obj, self._chosen_scheme, another)
        speed, rate = self._workspace.game_speed, self._workspace.frames_per_second
        if isinstance(artwork, Sprite) and obj.kind is Kind.ANIM:
            self._reel = reel_of(animation_of(obj), speed)
            words += timing_words(obj, speed, rate)
        elif isinstance(artwork, Sprite) and (chosen := self.line_up.chosen_reel):
            self._reel = chosen
            words.append(sequence_words(self.line_up.sequence.currentText(), chosen, artwork, rate))
        elif isinstance(artwork, Sprite) and not self.line_up.is_animated:
            self._reel = Reel(range(max(artwork.frame_count, 1)), TICKS_PER_SPRITE_FRAME)
        if artwork:
            words.append(file_words(artwork))
        self._words = " ".join([*words, *self._load_cameos(obj), *advice])
        self._controls.setVisible(artwork is not None)
        self._fit_controls(obj, artwork)

    def _load_cameos(self, obj: GameObject) -> list[str]:
        self.canvas.cameos, faults = [], []
        for promoted in (False, True):
            try:
                if cameo := load_cameo(obj, promoted):
                    self.canvas.cameos.append(to_image(cameo))
            except Refusal as refusal:
                faults.append(str(refusal))
        return faults

    def _fit_controls(self, obj: GameObject, artwork: Sprite | Figure | None) -> None:
        turns = isinstance(artwork, Figure)
        self.slider.setRange(0, artwork.frame_count - 1 if isinstance(artwork, Sprite) else 359 * turns)
        self.slider.setSingleStep(5 if turns else 1)
        self.slider.setPageStep(45 if turns else 8)
        self.slider.setAccessibleName("Turn" if turns else "Frame")
        self.canvas.setCursor(Qt.CursorShape.OpenHandCursor if turns else Qt.CursorShape.ArrowCursor)
        schemes = colour_schemes(obj.mod) if artwork and artwork.paint.house else {}
        if schemes != self._schemes:
            self._schemes = schemes
            self.colour.clear()
            for name, colour in schemes.items():
                self.colour.addItem(swatch(QColor.fromHsvF(*(part / 255 for part in colour))), name)
        self.colour.setVisible(bool(schemes))
        self.colour.setCurrentText(self._chosen_scheme or scheme_of(obj) or "")

    def _reload(self) -> None:
        if self._obj:
            self.show_object(self._obj)

    def _choose_scheme(self, name: str) -> None:
        self._chosen_scheme = name
        self._reload()

    def _run_clock(self) -> None:
        playing = self.play.isChecked()
        self.play.setText("Pause" if playing else "Turn" if isinstance(self.canvas.artwork, Figure) else "Play")
        interval = round(1000 / self._workspace.frames_per_second)
        if not (playing and self.canvas.artwork and self.isVisible()):
            self._timer.stop()
        elif not self._timer.isActive() or self._timer.interval() != interval:
            self._timer.start(interval)

    def _pause(self) -> None:
        self.play.setChecked(False)

    def _start_drag(self, mark: Mark) -> MarkDrag | None:
        if isinstance(self.canvas.artwork, Figure) or self._reel:  # Playing on would turn the mark away.
            self._pause()
        return MarkDrag(self._workspace, self._obj.id, mark) if self._obj else None

    def _show_first_frame(self) -> None:
        if (reel := self.line_up.chosen_reel) and not self.play.isChecked():
            self._slide_to(reel.frames[0])

    def _slide_to(self, frame: int) -> None:
        self.slider.setValue(min(max(frame, 0), self.slider.maximum()))  # Qt refuses a huge number.

    def _show_damage(self, damaged: bool) -> None:
        if self._reel:
            self._pause()
        self.slider.setValue(DAMAGED_FRAME if damaged else 0)

    def _turn_to(self, angle: int) -> None:
        self._pause()
        self.slider.setValue(angle)

    def _advance(self) -> None:
        self._age += 1
        if isinstance(self.canvas.artwork, Sprite):
            self._show_current()
        else:
            self.slider.setValue((self.slider.value() + DEGREES_PER_TICK) % 360)

    def _show_current(self) -> None:
        reel = self._reel
        if reel is None or not self.play.isChecked():
            self._show_position(self.slider.value())
            return
        self._age %= reel.length + REST_FRAMES * reel.ends
        if self._age < reel.length:
            frame = reel.frame_at(self._age)
            self._slide_to(frame)
            self._show_position(frame, "hidden" * (frame == HIDDEN))
        else:
            self._show_position(HIDDEN, "over")

    def _show_position(self, position: int, readout: str = "") -> None:
        artwork = self.canvas.artwork
        self.readout.setText(readout or (f"{position}°" if isinstance(artwork, Figure) else f"frame {position}"))
        self.canvas.position = position
        self.line_up.show_moment(self._age)
        self.canvas.update()
        if isinstance(artwork, Sprite) and not self._fault:
            try:
                artwork.shp.indices(position)
            except Refusal as refusal:
                self._fault = f" {refusal}"
        self.caption.setText(self._words + self._fault)
