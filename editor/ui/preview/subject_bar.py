"""The bar that chooses what to preview, with a button for each section whose values drive it."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QSizePolicy

from editor.mod.type_index import ObjectId
from editor.previews.registry import PREVIEWS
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
        self.chooser = QComboBox()
        self.chooser.setAccessibleName("What to preview")
        self.chooser.setToolTip("What to preview")
        self.chooser.setMaxVisibleItems(20)
        self.chooser.activated.connect(lambda row: controller.choose(controller.offers[row]))
        self._choice = self.addWidget(self.chooser)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(self.chooser.sizeHint().height() + 6)
        controller.offers_changed.connect(self._fill)
        controller.refreshed.connect(self._mark_selection)

    def _fill(self) -> None:
        controller = self._controller
        self.chooser.clear()
        self.chooser.addItems([f"{obj.name} · {_LABELS.get(kind, kind)}" for kind, obj in controller.offers])
        self.chooser.setCurrentIndex(controller.offers.index(controller.subject) if controller.subject else -1)
        self._fit_chooser()
        self._choice.setVisible(len(controller.offers) > 1)
        while len(self._buttons) < len(controller.drivers):
            button = self.addAction("")
            button.setCheckable(True)
            button.triggered.connect(partial(self._visit, len(self._buttons)))
            self._buttons.append(button)
        for button, driver in zip(self._buttons, controller.drivers, strict=False):
            self._name(button, driver)
        self._mark_selection()

    def _fit_chooser(self) -> None:
        """As wide as what is chosen, which leaves the rest of the bar to the sections."""
        metrics = self.chooser.fontMetrics()
        self.chooser.setFixedWidth(min(metrics.horizontalAdvance(self.chooser.currentText()) + _ARROW_ROOM, _WIDEST))
        self.chooser.view().setMinimumWidth(self.chooser.view().sizeHintForColumn(0) + _ARROW_ROOM)

    def _name(self, button: QAction, driver: ObjectId) -> None:
        name = plain_caption(f"[{driver.name}]" if driver.kind is Kind.SETTINGS else driver.name)
        button.setText(name)
        button.setIconText(name)
        where = "in its own preview" if self._controller.opens_own_preview(driver) else "while this preview stays up"
        button.setToolTip(f"Edit the {driver.kind.label} {where}")

    def _visit(self, place: int) -> None:
        self._controller.visit(self._controller.drivers[place])
        self._mark_selection()

    def _mark_selection(self) -> None:
        drivers, offers = self._controller.drivers, self._controller.offers
        for place, button in enumerate(self._buttons):
            selected = place < len(drivers) and drivers[place] == self._controller.workspace.selection
            button.setChecked(selected)
            button.setVisible(place < len(drivers) and not (selected and len(drivers) == 1 and len(offers) > 1))
