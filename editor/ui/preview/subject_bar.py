"""The bar that chooses what to preview, with a button for each section whose values drive it."""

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
        self._buttons: dict[ObjectId, QAction] = {}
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
        if list(self._buttons) != controller.drivers:
            for button in self._buttons.values():
                self.removeAction(button)
                button.deleteLater()
            self._buttons = {driver: self._button(driver) for driver in controller.drivers}
        self._mark_selection()

    def _fit_chooser(self) -> None:
        """As wide as what is chosen, which leaves the rest of the bar to the sections."""
        metrics = self.chooser.fontMetrics()
        self.chooser.setFixedWidth(min(metrics.horizontalAdvance(self.chooser.currentText()) + _ARROW_ROOM, _WIDEST))
        self.chooser.view().setMinimumWidth(self.chooser.view().sizeHintForColumn(0) + _ARROW_ROOM)

    def _button(self, driver: ObjectId) -> QAction:
        name = f"[{driver.name}]" if driver.kind is Kind.SETTINGS else driver.name
        button = self.addAction(plain_caption(name))
        button.setIconText(plain_caption(name))
        button.setCheckable(True)
        where = "in its own preview" if self._controller.opens_own_preview(driver) else "while this preview stays up"
        button.setToolTip(f"Edit the {driver.kind.label} {where}")
        button.triggered.connect(lambda: self._visit(driver))
        return button

    def _visit(self, driver: ObjectId) -> None:
        self._controller.visit(driver)
        self._mark_selection()

    def _mark_selection(self) -> None:
        for driver, button in self._buttons.items():
            selected = driver == self._controller.workspace.selection
            button.setChecked(selected)
            button.setVisible(not (selected and len(self._buttons) == 1 and len(self._controller.offers) > 1))
