"""The heading of the form: the object's cameo, name, ID, kind and side, or how many objects are selected."""

from collections import Counter
from functools import cached_property

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QAction, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from editor.mod.model import GameObject
from editor.mod.sides import side_title, sides_by_house
from editor.mod.strings import titles
from editor.schema.kinds import TECHNOS, Kind
from editor.ui.art.cameos import Cameos
from editor.ui.icons import kind_icon
from editor.ui.style import faint, muted, plain_tip, small_font
from editor.ui.workspace import Workspace
from editor.wording import listing

_LEFT_CENTRE = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class Heading(QWidget):
    """It paints its own text, so that a new selection does not lay the panel out again."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.title = self.about = ""
        self.setMinimumSize(110, 2 * self.fontMetrics().height() + 2)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        copy = QAction("Copy the ID", self)
        copy.triggered.connect(self._copy_id)
        self.addAction(copy)

    def present(self, obj: GameObject | None) -> None:
        if group := self._workspace.group:
            kinds = Counter(one.kind for one in group)
            self.title = f"{len(group):,} {group[0].kind.plural.lower() if len(kinds) == 1 else 'objects'}"
            self.about = listing(one.name for one in group)
        elif obj:
            self.title, *others = dict.fromkeys((*titles(obj)[:1], obj.name))
            self.about = " · ".join(filter(None, (*others, obj.kind.label, _side(obj), *titles(obj)[1:])))
        else:
            self.title = self.about = ""
        self.setAccessibleName(f"{self.title} · {self.about}" if self.title else "No object")
        self.setToolTip(plain_tip(f"{self.title}\n{self.about}".strip()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        workspace, box = self._workspace, self.rect()
        cameo = self._cameos.icon(workspace.selection) if workspace.selection and not workspace.group else None
        bold = self.font()
        bold.setWeight(QFont.Weight.Bold)
        bold.setPointSizeF(bold.pointSizeF() * 1.1)
        with QPainter(self) as painter:
            plate = QRect(0, 0, box.height() * 4 // 3, box.height())
            if cameo:
                cameo.paint(painter, plate)
            elif workspace.selection:
                painter.fillRect(plate, faint(30))
                kind_icon(workspace.selection.kind).paint(painter, plate.adjusted(4, 4, -4, -4))
            box.setLeft(plate.width() + 8)
            box.setHeight(box.height() // 2 + 1)
            for text, font in ((self.title, bold), (self.about, small_font())):
                painter.setFont(font)
                text = painter.fontMetrics().elidedText(text[:200], Qt.TextElideMode.ElideRight, box.width())
                painter.drawText(box, _LEFT_CENTRE, text)
                painter.setPen(muted())
                box.translate(0, box.height() - 1)

    @cached_property
    def _cameos(self) -> Cameos:
        """Those of the list of objects, which exist by the time of the first paint."""
        cameos = self._workspace.findChild(Cameos) or Cameos(self._workspace)
        cameos.loaded.connect(self.update)
        return cameos

    def _copy_id(self) -> None:
        ids = self._workspace.group or filter(None, [self._workspace.selection])
        QApplication.clipboard().setText(",".join(one.name for one in ids))


def _side(obj: GameObject) -> str:
    """The side of its owners, if they are all of one. An Owner of several sides often names some that never get it."""
    owners = obj["Owner"] if obj.kind in TECHNOS else ()
    houses = filter(None, (obj.mod.object(Kind.HOUSE, name) for name in owners))
    sides = set(sides_by_house(obj.mod, houses).values())
    return side_title(obj.mod, sides.pop()) if len(sides) == 1 else ""
