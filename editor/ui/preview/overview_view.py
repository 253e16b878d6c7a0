"""Lays out an object's artwork, facts, charts and relations. Each name in it is a link."""

import math
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from html import escape
from typing import TYPE_CHECKING
from urllib.parse import quote

from PySide6.QtCore import QEvent, QSizeF, Qt, QUrl
from PySide6.QtGui import QHideEvent, QPalette, QPixmap, QShowEvent
from PySide6.QtWidgets import QFrame, QLabel, QScrollArea, QSizePolicy, QTextBrowser, QWidget

from editor.artwork.building import load_parts
from editor.artwork.loading import Sprite, artwork_or_none, load_cameo
from editor.artwork.sequences import standing_frame
from editor.errors import Refusal
from editor.mod.model import GameObject
from editor.mod.records import ObjectId
from editor.previews.overview import Chart, Fact, Link, Overview, overview_of
from editor.schema.kinds import TECHNOS, Kind
from editor.ui.art.canvas import ArtCanvas
from editor.ui.art.drawing import to_image
from editor.ui.form.units import unit_words
from editor.ui.icons import kind_icon
from editor.ui.layouts import hbox, vbox
from editor.ui.preview.overview_chart import Bars
from editor.ui.style import bold_font, link_html, muted, muted_html, plain_label, small_font
from editor.ui.tasks import Background
from editor.ui.timers import single_shot
from editor.ui.workspace import Workspace

if TYPE_CHECKING:
    from editor.previews.overview_relations import Relations

AFTER_SHOWING_MS = 100  # The slow part would compete with the first paint for the interpreter.
PAUSE_MS = 250  # After an edit, the slow part waits this long for the next keystroke.
PICTURE_SIZE = (200, 170)
MOST_CHARTS = 2


class OverviewView(QScrollArea):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._shown: tuple[object, ...] = (None,)
        self._saved: tuple[object, Overview] = None, Overview()
        self.background = Background(self)
        self.pause = single_shot(self, self._find_relations, PAUSE_MS)
        self.canvas, self.cameo = ArtCanvas(), QLabel()
        self.facts, self.relations = _Text("Key facts"), _Text("Relations")
        for text in (self.facts, self.relations):
            text.anchorClicked.connect(self._follow)
        self.charts = [_ChartBox() for _ in range(MOST_CHARTS)]
        self.canvas.setFixedSize(*PICTURE_SIZE)
        self.canvas.message = "No artwork to show"
        self.canvas.dragged.connect(partial(setattr, self.canvas, "position"))
        top = hbox(self.cameo, self.canvas, (self.facts, 1), spacing=12)
        for part in (self.canvas, self.cameo, self.facts):
            top.setAlignment(part, Qt.AlignmentFlag.AlignTop)
        sheet = QWidget()
        vbox(top, *self.charts, self.relations, parent=sheet, margins=(14, 14, 14, 6), spacing=16).addStretch(1)
        self.setWidget(sheet)
        self.setWidgetResizable(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # The text is then laid out only once.
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("Overview")

    def refresh(self) -> None:
        workspace, obj = self._workspace, self._workspace.selected_object
        rate = workspace.frames_per_second
        shown = workspace.selection, workspace.mod, workspace.saved, rate, workspace.mod.archives.changes, muted()
        if shown == self._shown:
            return
        is_another, self._shown = shown[0] != self._shown[0], shown
        self.background.cancel()
        self.pause.start(0 if is_another else PAUSE_MS)
        now = overview_of(obj, rate) if obj else Overview()
        before = obj and workspace.saved.get(obj.id)
        if self._saved[0] != (setting := (workspace.saved, workspace.selection, rate)):
            is_edited = workspace.saved is not workspace.mod
            self._saved = setting, overview_of(before, rate) if before and is_edited else now if before else Overview()
        saved = self._saved[1]
        if is_another:
            self.relations.show_html("")
            self.verticalScrollBar().setValue(0)
        self._show_pictures(obj, is_another)
        self.facts.show_html(
            _table(self._rows(obj, now.facts, saved.facts)) if obj else "Select an object to see it here."
        )
        self.facts.setVisible(bool(now.facts) or obj is None)
        for place, box in enumerate(self.charts):
            box.setVisible(place < len(now.charts))
            for chart in now.charts[place : place + 1]:
                box.show_chart(chart, saved.charts[place : place + 1])

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.PaletteChange and self.isVisible():
            self.refresh()
        return super().event(event)

    def showEvent(self, event: QShowEvent) -> None:
        self.pause.start(AFTER_SHOWING_MS)

    def hideEvent(self, event: QHideEvent) -> None:
        self.pause.stop()
        self.background.stop()

    def _show_pictures(self, obj: GameObject | None, is_another: bool) -> None:
        artwork, cameo = artwork_or_none(obj), None
        with suppress(Refusal):  # The artwork viewer reports a damaged file.
            cameo = load_cameo(obj) if obj else None
        parts = load_parts(obj, artwork)[0] if obj else []
        if is_another or artwork != self.canvas.artwork or isinstance(artwork, Sprite):
            frame = standing_frame(obj, 0) if obj and isinstance(artwork, Sprite) else 0
            self.canvas.artwork, self.canvas.parts, self.canvas.position = artwork, parts, frame
            self.canvas.icon = kind_icon(obj.kind) if obj else None
            self.canvas.update()
        if cameo:
            self.cameo.setPixmap(QPixmap.fromImage(to_image(cameo)))
        self.canvas.setVisible(artwork is not None or (obj is not None and obj.kind in TECHNOS))
        self.cameo.setVisible(cameo is not None)

    def _find_relations(self) -> None:
        from editor.previews.overview_relations import relations_of

        self.background.cancel()
        if self.isVisible() and (obj := self._workspace.selected_object):
            self.background.run(partial(relations_of, obj), partial(self._show_relations, obj))

    def _show_relations(self, obj: GameObject, relations: "Relations") -> None:
        heading = '<tr><td colspan="2" style="padding-top: {}px"><b>{}</b></td></tr>'
        groups = enumerate(relations.items())
        self.relations.show_html(
            _table(heading.format(14 * bool(place), title) + self._rows(obj, facts) for place, (title, facts) in groups)
        )

    def _rows(self, obj: GameObject, facts: Iterable[Fact], saved: Iterable[Fact] = ()) -> str:
        rows, before = [], {fact.label: fact.parts for fact in saved}
        for label, parts, key in facts:
            remark = unit_words(obj, key, self._workspace.frames_per_second) if key else ""
            if before.get(label, parts) != parts:
                remark += f" (saved {''.join(part if isinstance(part, str) else part.text for part in before[label])})"
            name = f'<td style="white-space: pre; padding-right: 10px">{muted_html(label)}</td>'
            rows.append(f'<tr>{name}<td width="100%">{"".join(map(_html, parts))} {muted_html(remark)}</td></tr>')
        return "".join(rows)

    def _follow(self, address: QUrl) -> None:
        kind, _, name = address.path().partition("/")
        self._workspace.select(ObjectId(Kind(kind), name))


class _Text(QTextBrowser):
    """Rich text that is as tall as it needs to be. A QLabel would lay each new text out several times."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._markup = ""
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.viewport().setAutoFillBackground(False)
        self.document().setDocumentMargin(0)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def show_html(self, markup: str) -> None:
        if markup != self._markup:
            self._markup = markup
            self.setHtml(markup)

    def _fit(self, size: QSizeF) -> None:
        self.setFixedHeight(math.ceil(size.height()))


class _ChartBox(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title, self.bars, self.note = plain_label(), Bars(), _Text("Note")
        self.title.setFont(bold_font())
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.note.setFont(small_font())
        self.note.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        vbox(self.title, self.bars, self.note, parent=self, margins=(3, 0, 0, 0), spacing=5)

    def show_chart(self, chart: Chart, saved: tuple[Chart, ...]) -> None:
        self.title.setText(chart.title)
        self.bars.show_bars(chart.title, chart.bars, saved[0].bars if saved and saved[0].title == chart.title else ())
        self.note.show_html(muted_html(chart.note))
        self.note.setVisible(bool(chart.note))


def _table(rows: Iterable[str]) -> str:
    return f'<table cellspacing="0" cellpadding="3">{"".join(rows)}</table>'


def _html(part: str | Link) -> str:
    if isinstance(part, str):
        return escape(part)
    link = link_html(quote("/".join(part.target)), part.text)
    return link if part.text == part.target.name else f"{link}&nbsp;<small>{muted_html(part.target.name)}</small>"
