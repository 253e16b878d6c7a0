"""The manual: the pages of `docs/`, shown with no network."""

import re
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QPixmap, QTextBlock, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QFrame, QListWidget, QTextBrowser, QWidget

from editor.folders import DOCS
from editor.ui.layouts import hbox

PAGES = (
    *("tutorial", "window", "editing", "several-objects", "text", "objects", "importing", "ai-and-maps"),
    *("overview", "preview", "scenes", "animations", "particles", "destruction"),
    *("artwork", "sounds", "fights", "tech-tree", "table", "compare", "checks", "saving", "limits", "command-line"),
    *("simulation", "simulation-weapons"),
)
_PICTURE_WIDTH = 760


class Manual(QWidget):
    """The manual is a window of its own, so that it can be read beside the main one."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Manual")
        self.resize(1100, 640)
        self.contents = QListWidget()
        self.contents.setAccessibleName("Pages")
        self.contents.setFrameShape(QFrame.Shape.NoFrame)
        self.contents.setSpacing(3)
        self.contents.addItems([_page(name).read_text("utf-8").partition("\n")[0].lstrip("# ") for name in PAGES])
        self.contents.setFixedWidth(self.contents.sizeHintForColumn(0) + 24)
        self.page = QTextBrowser()
        self.page.setAccessibleName("Page")
        self.page.setOpenLinks(False)
        self.page.setFrameShape(QFrame.Shape.NoFrame)
        hbox(self.contents, self.page, parent=self, margins=(0, 0, 0, 0))
        self.contents.currentRowChanged.connect(lambda index: self._show(_page(PAGES[index])))
        self.page.anchorClicked.connect(self._follow)
        self.contents.setCurrentRow(0)

    def _follow(self, url: QUrl) -> None:
        name = Path(url.path()).stem
        if name in PAGES:
            self.contents.setCurrentRow(PAGES.index(name))
        elif url.isRelative() and _page(name).is_file():
            self._show(_page(name))
        for heading in _headings(self.page.document()):
            if _anchor(heading.text()) == url.fragment():
                top = self.page.document().documentLayout().blockBoundingRect(heading).top()
                self.page.verticalScrollBar().setValue(round(top))

    def _show(self, path: Path) -> None:
        document = QTextDocument(self.page)
        document.setDocumentMargin(18)
        document.setMarkdown(path.read_text("utf-8"))
        for heading in _headings(document):
            _space_heading(QTextCursor(heading))
        for picture in filter(None, (each.toImageFormat().name() for each in document.allFormats())):
            fitted = _fitted(DOCS / picture, self.devicePixelRatio())
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(picture), fitted)
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                style = frame.format()
                style.setCellPadding(5)
                frame.setFormat(style)
        self.page.document().deleteLater()
        self.page.setDocument(document)


def show_manual(window: QWidget) -> None:
    manual = window.findChild(Manual) or Manual(window)
    manual.setWindowState(manual.windowState() & ~Qt.WindowState.WindowMinimized)
    manual.show()
    manual.raise_()
    manual.activateWindow()


def _page(name: str) -> Path:
    return DOCS / f"{name}.md"


def _headings(document: QTextDocument) -> Iterator[QTextBlock]:
    """The headings below the page's title."""
    blocks = map(document.findBlockByNumber, range(document.blockCount()))
    return (block for block in blocks if block.blockFormat().headingLevel() > 1)


def _anchor(heading: str) -> str:
    """The name by which a link finds a heading, as GitHub makes it."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _space_heading(cursor: QTextCursor) -> None:
    """Add space around a heading, since Qt's Markdown leaves none."""
    style = cursor.blockFormat()
    style.setTopMargin(20)
    style.setBottomMargin(6)
    cursor.setBlockFormat(style)


def _fitted(path: Path, ratio: float) -> QPixmap:
    """Scale a picture smoothly to the page, since Qt would shrink it by dropping pixels."""
    pixmap = QPixmap(path)
    width = round(min(pixmap.width(), _PICTURE_WIDTH) * ratio)
    pixmap = pixmap.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
    pixmap.setDevicePixelRatio(ratio)
    return pixmap
