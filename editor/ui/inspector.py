"""The middle of the window: the selected object, as a form or as text."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QTabBar, QWidget

from editor.mod.strings import titles
from editor.schema.keys import Key
from editor.ui.form.panel import FormPanel
from editor.ui.keyboard import focus_and_select
from editor.ui.layouts import hbox, vbox
from editor.ui.style import plain_label
from editor.ui.workspace import Workspace

if TYPE_CHECKING:
    from editor.ui.text.view import TextView

FORM, TEXT = 0, 1


class Inspector(QWidget):
    def __init__(self, workspace: Workspace, above: QWidget) -> None:
        super().__init__()
        self._workspace = workspace
        self._text: TextView | None = None
        self.form = FormPanel(workspace)
        self._name, self._about = plain_label(), plain_label()
        font = self._name.font()
        font.setBold(True)
        font.setPointSizeF(font.pointSizeF() * 1.25)
        self._name.setFont(font)
        self._name.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._name.setMinimumWidth(1)
        self._about.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.tabs = QTabBar()
        self.tabs.setDrawBase(False)
        self.tabs.setAccessibleName("Form or text")
        for caption in ("Form", "Text"):
            self.tabs.setTabToolTip(self.tabs.addTab(caption), "Switch with Ctrl+E")
        self._pages = QStackedWidget()
        self._pages.addWidget(self.form)

        heading = hbox(self._name, (self._about, 1), self.tabs, margins=(10, 4, 8, 0), spacing=10)
        vbox(above, heading, (self._pages, 1), parent=self, margins=(0, 0, 0, 0), spacing=0)
        self.setMinimumWidth(380)

        self.tabs.currentChanged.connect(self._turn)
        workspace.selected.connect(self._show_heading)
        workspace.changed.connect(self._show_heading)
        workspace.key_requested.connect(self._show_key)
        workspace.line_requested.connect(self._show_line)

    @property
    def text(self) -> "TextView":
        if self._text is None:
            from editor.ui.text.view import TextView

            self._text = TextView(self._workspace)
            self._pages.addWidget(self._text)
        return self._text

    def switch(self) -> None:
        self.tabs.setCurrentIndex(1 - self.tabs.currentIndex())
        (self.form.filter if self.tabs.currentIndex() == FORM else self.text).setFocus()

    def find_in_page(self) -> None:
        if self.tabs.currentIndex() == FORM:
            focus_and_select(self.form.filter)
        else:
            self.text.focus_find()

    def _turn(self, tab: int) -> None:
        self._workspace.input_requested.emit()
        self._pages.setCurrentWidget(self.text if tab == TEXT else self.form)

    def _show_heading(self) -> None:
        obj = self._workspace.selected_object
        self._name.setText(obj.name if obj else "")
        self._about.setText(" · ".join((*titles(obj), obj.kind.label)) if obj else "")

    def _show_key(self, key: Key) -> None:
        self.tabs.setCurrentIndex(FORM)
        self.form.show_key(key)

    def _show_line(self, file: str, line: int) -> None:
        self.tabs.setCurrentIndex(TEXT)
        self.text.show_line(file, line)
