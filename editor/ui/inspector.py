"""The middle of the window: the tabs of the open objects, and the selected one as a form or as text."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QStackedWidget, QWidget

from editor.schema.keys import Key
from editor.ui.form.panel import FormPanel
from editor.ui.icons import stroke_icon
from editor.ui.keyboard import focus_and_select
from editor.ui.layouts import hbox, vbox
from editor.ui.object_tabs import ObjectTabs
from editor.ui.tab_bar import TabBar
from editor.ui.workspace import Workspace

if TYPE_CHECKING:
    from editor.ui.text.view import TextView

FORM, TEXT = 0, 1


class Inspector(QWidget):
    def __init__(self, workspace: Workspace, above: QWidget) -> None:
        super().__init__()
        self._workspace = workspace
        self._text: TextView | None = None
        self.objects = ObjectTabs(workspace)  # It follows a rename before the form is refreshed.
        self.form = FormPanel(workspace)
        self.tabs = TabBar("Form or text")
        self.tabs.setToolTip("Switch with Ctrl+E")
        self.tabs.addTab(stroke_icon("form"), "Form")
        self.tabs.addTab(stroke_icon("text"), "Text")
        self._pages = QStackedWidget()
        self._pages.addWidget(self.form)

        top = hbox((self.objects, 1), self.tabs, margins=(0, 0, 0, 0), spacing=8)
        vbox(above, top, (self._pages, 1), parent=self, margins=(0, 0, 0, 0), spacing=0)
        self.setMinimumWidth(380)

        self.tabs.currentChanged.connect(self._turn)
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

    def _show_key(self, key: Key) -> None:
        self.tabs.setCurrentIndex(FORM)
        self.form.show_key(key)

    def _show_line(self, file: str, line: int) -> None:
        self.tabs.setCurrentIndex(TEXT)
        self.text.show_line(file, line)
