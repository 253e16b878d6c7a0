"""A list of hunks: where each is, what stood there and what stands there now."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics
from PySide6.QtWidgets import QAbstractItemView, QApplication, QHeaderView, QTreeView

from editor.ini.document import decode
from editor.ini.lines import HEADER
from editor.mod.model import Mod
from editor.storage.unsaved_diff import Hunk
from editor.ui.item_views import make_flat, selected_rows
from editor.ui.list_model import Index, ListModel
from editor.ui.style import is_dark, muted, plain_tip
from editor.wording import counted

PLACE, SECTION, OLD, NEW = range(4)
_TINTS = {OLD: ("#ffebe9", "#4b2527"), NEW: ("#dafbe1", "#1f3d2a")}  # Light, dark.
_TIP_LINES = 30
_LONGEST_LINE = 400
_ROLE = Qt.ItemDataRole


class DiffModel(ListModel[Hunk]):
    def show(self, hunks: list[Hunk], mod: Mod) -> None:
        self._encodings = {name: document.encoding for name, document in mod.documents.items()}
        self.set_items(hunks)

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> object:
        hunk, column = self.items[index.row()], index.column()
        raw = {OLD: hunk.old, NEW: hunk.new}.get(column, "")
        if role == _ROLE.DisplayRole:
            return self._text(hunk, column, raw)
        if role == _ROLE.ToolTipRole and raw:
            lines = self._lines(hunk, raw)
            return plain_tip("\n".join(lines[:_TIP_LINES] + ["…"] * (len(lines) > _TIP_LINES)))
        if role == _ROLE.SizeHintRole:
            return QSize(0, QFontMetrics(QApplication.font()).height() + 4)
        if role == _ROLE.BackgroundRole and (raw or (column == NEW and hunk.pending_size is not None)):
            return QColor(_TINTS[column][is_dark()])
        return muted() if role == _ROLE.ForegroundRole and column == PLACE else None

    def _text(self, hunk: Hunk, column: int, raw: str) -> str:
        if hunk.pending_size is not None:
            return {PLACE: hunk.file, NEW: f"+ a new file of {counted(hunk.pending_size, 'byte')}"}.get(column, "")
        if column == PLACE:
            return f"{hunk.file}:{hunk.line}"
        if column == SECTION:
            return hunk.section or ""
        if not raw:
            return "(line ends only)" if column == NEW and not hunk.old else ""
        lines = self._lines(hunk, raw) or ["(blank line)"]
        first = next((line for line in lines if HEADER.match(line)), lines[0])
        more = f"   and {counted(len(lines) - 1, 'more line')}" if len(lines) > 1 else ""
        return f"{'−' if column == OLD else '+'} {' '.join(first.split())}{more}"

    def _lines(self, hunk: Hunk, raw: str) -> list[str]:
        lines = decode(raw, self._encodings[hunk.file]).split("\n")
        return [line.rstrip()[:_LONGEST_LINE] for line in lines if line.strip()]


class DiffView(QTreeView):
    def __init__(self, name: str, old_title: str) -> None:
        super().__init__()
        make_flat(self, name)
        self.setAllColumnsShowFocus(True)
        self.diff = DiffModel(("File", "Section", old_title, "Now"))
        self.setModel(self.diff)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        letter = self.fontMetrics().averageCharWidth()
        self.setColumnWidth(PLACE, 19 * letter)
        self.setColumnWidth(SECTION, 18 * letter)
        for column in (OLD, NEW):
            self.header().setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)

    @property
    def chosen(self) -> list[Hunk]:
        return [self.diff.items[row] for row in selected_rows(self)]
