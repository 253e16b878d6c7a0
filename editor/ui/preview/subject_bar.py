"""The bar that chooses among the subjects of one tab, with a button for each section whose values drive it."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QLabel, QSizePolicy

from editor.mod.records import ObjectId
from editor.previews.registry import PREVIEWS, Subject
from editor.previews.topics import topic_of
from editor.schema.kinds import Kind
from editor.ui.preview.button_bar import ButtonBar
from editor.ui.preview.controller import PreviewController
from editor.ui.style import plain_caption

_LABELS = {preview.name: preview.label for preview in PREVIEWS}
_ARROW_ROOM, _WIDEST = 40, 260


class SubjectBar(ButtonBar):
    def __init__(self, controller: PreviewController) -> None:
        super().__init__("Sections of this preview")
        self._controller = controller
        self._buttons: list[QAction] = []  # They are used again for the next subject, since making them is slow.
        self._offers: list[Subject] = []
        self._filled_for: object = None
        self.chooser = QComboBox()
        self.chooser.setAccessibleName("What to preview")
        self.chooser.setToolTip("What to preview")
        self.chooser.setMaxVisibleItems(20)
        self.chooser.activated.connect(lambda row: controller.choose(self._offers[row]))
        self._choice = self.addWidget(self.chooser)
        label = QLabel("Edit:")
        label.setContentsMargins(6, 0, 4, 0)
        self._label = self.addWidget(label)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(self.chooser.sizeHint().height() + 6)

    def refresh(self) -> None:
        controller = self._controller
        if self._filled_for != (wanted := (controller.subject, controller.offers, controller.drivers)):
            self._filled_for = wanted
            self._fill()
        self._mark_selection()

    def _fill(self) -> None:
        controller, subject = self._controller, self._controller.subject
        self._offers = [offer for offer in controller.offers if subject and topic_of(offer) == topic_of(subject)]
        is_mixed = len({offer.kind for offer in self._offers}) > 1
        self.chooser.clear()
        self.chooser.addItems([f"{obj.name} · {_LABELS[kind]}" if is_mixed else obj.name for kind, obj in self._offers])
        self.chooser.setCurrentIndex(self._offers.index(subject) if subject else -1)
        self._fit_chooser()
        self._choice.setVisible(len(self._offers) > 1)
        while len(self._buttons) < len(controller.drivers):
            button = self.addAction("")
            button.setCheckable(True)
            button.triggered.connect(partial(self._visit, len(self._buttons)))
            self._buttons.append(button)
        for button, driver in zip(self._buttons, controller.drivers, strict=False):
            self._name(button, driver)

    def _fit_chooser(self) -> None:
        """Make the chooser only as wide as its text, which leaves the rest of the bar to the sections."""
        metrics = self.chooser.fontMetrics()
        self.chooser.setFixedWidth(min(metrics.horizontalAdvance(self.chooser.currentText()) + _ARROW_ROOM, _WIDEST))
        self.chooser.view().setMinimumWidth(self.chooser.view().sizeHintForColumn(0) + _ARROW_ROOM)

    def _name(self, button: QAction, driver: ObjectId) -> None:
        name = plain_caption(f"[{driver.name}]" if driver.kind is Kind.SETTINGS else driver.name)
        if len(self._offers) > 1 and driver == self._controller.drivers[0]:  # The chooser beside it has its name.
            name = driver.kind.label.capitalize()
        button.setText(name)
        button.setIconText(name)
        where = "in its own preview" if self._controller.opens_own_preview(driver) else "while this preview stays up"
        button.setToolTip(f"Edit the {driver.kind.label} {where}")

    def _visit(self, place: int) -> None:
        self._controller.visit(self._controller.drivers[place])
        self._mark_selection()

    def _mark_selection(self) -> None:
        selection, drivers = self._controller.workspace.selection, self._controller.drivers
        if drivers == [selection]:  # There is nowhere else to go.
            drivers = []
        for place, button in enumerate(self._buttons):
            button.setChecked(place < len(drivers) and drivers[place] == selection)
            button.setVisible(place < len(drivers))
        self._label.setVisible(bool(drivers))
        self.setVisible(bool(drivers) or len(self._offers) > 1)
