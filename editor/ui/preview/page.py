"""The base class of the preview dock's tabs. To add one, subclass `Page` and list it in `panel.PAGES`."""

from typing import ClassVar

from PySide6.QtWidgets import QWidget

from editor.mod.records import ObjectId
from editor.schema.keys import Key
from editor.ui.preview.controller import PreviewController


class Page(QWidget):
    """A page is built when first shown. Start-up imports its module, so slow imports belong inside its methods."""

    title: ClassVar[str]

    def __init__(self, controller: PreviewController) -> None:
        super().__init__()
        self.controller = controller

    @staticmethod
    def is_offered(controller: PreviewController) -> bool:
        """Whether the page has something to show for the workspace's selection."""
        raise NotImplementedError

    @staticmethod
    def explains(controller: PreviewController, owner: ObjectId, key: Key) -> bool:
        """Whether the dock should turn to this page when this key gets the focus in the form."""
        return False

    def refresh(self) -> None:
        """Called when the page comes to the front, and after each edit or selection while it is there."""
