"""A dialog for choosing a Cameo or an Image by its picture. Only the pictures in view are decoded, in a thread."""

from functools import partial

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPixmap
from PySide6.QtWidgets import QDialog, QListView, QWidget

from editor.artwork.gallery import Choice, choices_for, picture_of
from editor.cancellation import Checkpoint
from editor.mod.model import GameObject
from editor.schema.keys import Key
from editor.ui.art.drawing import GROUND, to_image
from editor.ui.dialog_buttons import DialogButtons
from editor.ui.keyboard import ArrowKeys, LineEdit
from editor.ui.layouts import hbox, vbox
from editor.ui.list_model import Index, ListModel
from editor.ui.style import faint, muted, plain_label, plain_tip
from editor.ui.tasks import Background
from editor.wording import counted, listing

TILE = QSize(96, 72)
_MOST_KEPT = 600  # Pictures.
_ROLES = Qt.ItemDataRole


class PictureModel(ListModel[Choice]):
    """A picture is asked for when the view paints it."""

    def __init__(self, obj: GameObject, key: Key, parent: QObject) -> None:
        super().__init__([key.name], parent)
        self.pictures: dict[str, QPixmap] = {}
        self.loader = Background(self)
        self._obj, self._key = obj, key
        self._asked: set[str] = set()
        self._waiting, self._missing = _blank_tile(""), _blank_tile("no picture")

    def data(self, index: Index, role: int = _ROLES.DisplayRole) -> object:
        choice = self.items[index.row()]
        if role == _ROLES.DecorationRole:
            if choice.name not in self.pictures and choice.name not in self._asked:
                self._asked.add(choice.name)
                self.loader.run(
                    partial(_tile, self._obj, self._key, choice), partial(self._loaded, choice, index.row())
                )
            return self.pictures.get(choice.name, self._waiting)
        if role == _ROLES.ToolTipRole:
            return plain_tip(_about(choice))
        return choice.name if role == _ROLES.DisplayRole else None

    def forget_requests(self) -> None:
        """Drop the queued pictures, so that those which have come into view need not wait for them."""
        self.loader.cancel()
        self._asked.clear()

    def _loaded(self, choice: Choice, row: int, tile: QImage | None) -> None:
        if len(self.pictures) >= _MOST_KEPT:
            del self.pictures[next(iter(self.pictures))]
        self._asked.discard(choice.name)
        self.pictures[choice.name] = self._missing if tile is None else QPixmap.fromImage(tile)
        self.dataChanged.emit(self.index(row, 0), self.index(row, 0), [_ROLES.DecorationRole])


class PicturePicker(QDialog):
    def __init__(self, obj: GameObject, key: Key, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"{key.name} of {obj.name}")
        self._written = (obj.text(key) or obj[key] or "").upper()
        self._every: list[tuple[Choice, str]] = []  # Each with the words that find it.
        self.model, self._lister = PictureModel(obj, key, self), Background(self)
        self.search = LineEdit()
        self.search.setAccessibleName("Search the pictures")
        self.search.setPlaceholderText("Search by the file's name, or by what uses it…")
        self.search.setClearButtonEnabled(True)
        self.view = view = QListView()
        view.setAccessibleName("Pictures")
        view.setViewMode(QListView.ViewMode.IconMode)
        view.setMovement(QListView.Movement.Static)
        view.setResizeMode(QListView.ResizeMode.Adjust)
        view.setUniformItemSizes(True)
        view.setIconSize(TILE)
        view.setGridSize(TILE + QSize(14, self.fontMetrics().height() + 14))
        view.setModel(self.model)
        self._count, self._about = plain_label("Looking for pictures…"), plain_label()
        self._about.setMinimumWidth(1)
        buttons = DialogButtons(self)
        self._confirm = buttons.confirm
        self._confirm.setEnabled(False)
        vbox(hbox((self.search, 1), self._count), view, hbox((self._about, 1), buttons), parent=self)
        self.resize(716, 520)

        ArrowKeys(self.search, view, moves_focus=True)
        view.doubleClicked.connect(self.accept)
        view.verticalScrollBar().valueChanged.connect(self._scrolled)
        view.selectionModel().currentChanged.connect(self._show_current)
        self.search.textChanged.connect(self._filter)
        self._lister.run(partial(_searchable, obj, key), self._listed)

    @property
    def choice(self) -> Choice | None:
        index = self.view.currentIndex()
        return self.model.items[index.row()] if index.isValid() else None

    def done(self, result: int) -> None:
        self._lister.cancel()
        self.model.forget_requests()
        super().done(result)

    def _listed(self, every: list[tuple[Choice, str]]) -> None:
        self._every = every
        self._filter()

    def _filter(self) -> None:
        typed = self.search.text().strip().upper()
        words = typed.split()
        found = [choice for choice, text in self._every if all(word in text for word in words)]
        found.sort(key=lambda choice: not choice.name.upper().startswith(typed))
        self.model.forget_requests()
        self.model.set_items(found)
        self._count.setText(counted(len(found), "picture"))
        names = [choice.name.upper() for choice in found]
        if (wanted := typed or self._written) in names or (typed and found):
            index = self.model.index(names.index(wanted) if wanted in names else 0, 0)
            self.view.setCurrentIndex(index)
            self.view.scrollTo(index, QListView.ScrollHint.PositionAtCenter)
        self._show_current()

    def _scrolled(self) -> None:
        self.model.forget_requests()
        self.view.viewport().update()

    def _show_current(self) -> None:
        self._confirm.setEnabled(self.choice is not None)
        hint = "" if self.model.items else "A packed file that nothing names is not listed. Type its name in the field."
        self._about.setText(_about(self.choice) if self.choice else hint)


def _about(choice: Choice) -> str:
    users = listing(f"{user.name} ({user.title})" if user.title else user.name for user in choice.users[:20])
    return f"{choice.name}: used by {users}" if users else choice.name


def _searchable(obj: GameObject, key: Key, checkpoint: Checkpoint) -> list[tuple[Choice, str]]:
    return [
        (choice, " ".join([choice.name, *(f"{user.name} {user.title}" for user in choice.users)]).upper())
        for choice in choices_for(obj, key, checkpoint)
    ]


def _tile(obj: GameObject, key: Key, choice: Choice, checkpoint: Checkpoint) -> QImage | None:
    checkpoint()
    picture = picture_of(obj, key, choice)
    if picture is None or not picture.pixels.size:
        return None
    image = to_image(picture)
    if image.width() > TILE.width() or image.height() > TILE.height():
        image = image.scaled(TILE, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)
    tile = QImage(TILE, QImage.Format.Format_RGB32)
    tile.fill(GROUND)
    with QPainter(tile) as painter:
        painter.drawImage((TILE.width() - image.width()) // 2, (TILE.height() - image.height()) // 2, image)
    return tile


def _blank_tile(words: str) -> QPixmap:
    tile = QPixmap(TILE)
    tile.fill(faint(35))
    with QPainter(tile) as painter:
        painter.setPen(muted())
        painter.drawText(tile.rect(), Qt.AlignmentFlag.AlignCenter, words)
    return tile
