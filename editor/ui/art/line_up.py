"""The viewer's controls for a unit or a building: its sequence, its facing, its damage and its marks."""

from PySide6.QtCore import QPointF, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QPolygonF
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QPushButton, QSlider, QWidget

from editor.artwork.building import foundation_cells, load_parts
from editor.artwork.loading import Figure, Sprite
from editor.artwork.sequences import FACINGS as SOLDIER_FACINGS
from editor.artwork.sequences import Run, runs_of
from editor.games.art import art_settings
from editor.mod.model import GameObject
from editor.parameters.animation import animation_of
from editor.parameters.marks import Axes, Mark, marks_of
from editor.parameters.physics import has_later_physics
from editor.schema.kinds import Kind
from editor.simulation.animation import Reel, reel_of
from editor.simulation.muzzle import FACINGS
from editor.ui.art.marked_canvas import MarkedCanvas
from editor.ui.combo_boxes import set_choices
from editor.ui.layouts import hbox, vbox
from editor.ui.shared_art import OFFER, offer_own_copy, sharing_note
from editor.ui.style import plain_label
from editor.ui.workspace import Workspace

ALL_FRAMES = "All frames"


class LineUp(QWidget):
    """The controls, which also give the canvas an object's parts, marks and foundation."""

    changed = Signal()  # The user has used a control, so the object must be loaded again.

    def __init__(self, workspace: Workspace, canvas: MarkedCanvas) -> None:
        super().__init__()
        self._workspace, self._canvas = workspace, canvas
        self._runs: dict[str, Run] = {}
        self._reels: dict[str, Reel] = {}
        self.sequence, self.facing = QComboBox(), QSlider(Qt.Orientation.Horizontal)
        self.damaged, self.marks = QCheckBox("Damaged"), QCheckBox("Marks")
        self.sharing, self.own_copy = plain_label(wrap=True), QPushButton(OFFER)
        self._facing_label = QLabel("Facing")
        self.sequence.setAccessibleName("Sequence")
        self.sequence.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.facing.setAccessibleName("Facing")
        self.marks.setChecked(True)
        self.marks.setToolTip("Show the points that keys place on the artwork, and a building's foundation.")
        self.damaged.setToolTip("Show it at yellow health. This changes nothing in the mod.")
        row = hbox(self.marks, self.damaged, self.sequence, self._facing_label, (self.facing, 1))
        row.addStretch()
        vbox(row, hbox((self.sharing, 1), self.own_copy), parent=self, margins=(0, 0, 0, 0))
        for used in (self.sequence.activated, self.damaged.clicked, self.marks.clicked):
            used.connect(self.changed)
        self.facing.valueChanged.connect(self._turn)
        self.own_copy.clicked.connect(lambda: offer_own_copy(workspace, self))

    @property
    def chosen_reel(self) -> Reel | None:
        run = self._runs.get(self.sequence.currentText())
        return Reel(run.frames(self._angle), run.delay) if run else None

    @property
    def is_animated(self) -> bool:
        return bool(self._reels)

    def load(self, obj: GameObject, scheme: str | None, another: bool) -> list[str]:
        """Load the parts and the marks for the canvas's artwork, and return sentences for the caption."""
        canvas = self._canvas
        is_sprite = isinstance(canvas.artwork, Sprite)
        is_building = obj.kind is Kind.BUILDING and is_sprite
        self._runs = runs_of(obj) if is_sprite else {}
        self._fit_choices(another)
        canvas.parts, words = load_parts(obj, canvas.artwork, scheme, self.damaged.isChecked())
        playing, speed = (part for part in canvas.parts if not part.turning), self._workspace.game_speed
        self._reels = {part.key: reel_of(animation_of(part.anim), speed) for part in playing if part.anim}
        marks = marks_of(obj) if is_building or self._runs or isinstance(canvas.artwork, Figure) else []
        canvas.marks = marks if self.marks.isChecked() else []
        canvas.cells = _outlines(obj) if is_building and self.marks.isChecked() else []
        has_turret = any(part.turning or isinstance(part.artwork, Figure) for part in canvas.parts)
        turns = bool(self._runs) or has_turret or (is_building and any(mark.axes is Axes.GUN for mark in marks))
        note = next(filter(None, (sharing_note(obj, obj.key(mark.keys[0])) for mark in canvas.marks)), "")
        self.sharing.setText(note)
        for widget, shows in (
            (self, marks or is_building or self._runs),
            (self.marks, marks or is_building),
            (self.damaged, is_building),
            (self.sequence, self._runs),
            (self.facing, turns),
            (self._facing_label, turns),
            (self.sharing, note),
            (self.own_copy, note and obj.id == self._workspace.selection),
        ):
            widget.setVisible(bool(shows))
        return words + _advice(obj, canvas.marks)

    def show_moment(self, age: int) -> None:
        """Pose the parts and the marks for the canvas's position, this many game frames into the showing."""
        canvas = self._canvas
        canvas.frames = {key: reel.frame_at(age) for key, reel in self._reels.items()}
        if isinstance(canvas.artwork, Figure):
            canvas.facing = canvas.position
        elif not any(run.step for run in self._runs.values()):
            canvas.facing = self._angle
        else:
            angles = (run.angle_of(canvas.position) for run in self._runs.values())
            canvas.facing = next((angle for angle in angles if angle is not None), None)

    @property
    def _angle(self) -> int:
        return round(self.facing.value() * 360 / (self.facing.maximum() + 1))

    def _fit_choices(self, another: bool) -> None:
        set_choices(self.sequence, [ALL_FRAMES, *self._runs])
        with QSignalBlocker(self.facing):
            self.facing.setMaximum(max((run.facings for run in self._runs.values()), default=FACINGS) - 1)
            self.facing.setPageStep(1 if self._runs else FACINGS // SOLDIER_FACINGS)
            if another:
                self.sequence.setCurrentText(ALL_FRAMES)
                self.facing.setValue(0)
                self.damaged.setChecked(False)

    def _turn(self) -> None:
        if self._runs and self.chosen_reel is None:
            self.sequence.setCurrentIndex(1)
        self.changed.emit()


def _outlines(building: GameObject) -> list[QPolygonF]:
    across, down = (pixels / 2 for pixels in art_settings(building.mod.profile).cell_pixels)
    cell = QPolygonF([QPointF(), QPointF(across, down), QPointF(0, 2 * down), QPointF(-across, down)])
    return [cell.translated((x - y) * across, (x + y) * down) for x, y in foundation_cells(building)]


def _advice(obj: GameObject, marks: list[Mark]) -> list[str]:
    words = ["Drag a mark to write its key."] if marks else []
    if any(len(mark.values) == 3 for mark in marks):
        words.append("With Shift, it moves sideways.")
    if marks and has_later_physics(obj):
        words.append(f"For {obj.mod.profile.label}, the marks and the pace are approximate.")
    return words
