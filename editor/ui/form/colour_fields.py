"""A colour, and a ramp of colours. Each can be typed, or picked from its swatch."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QColorDialog, QMenu

from editor.schema.formatting import spell_value
from editor.ui.actions import add_command, popup_menu
from editor.ui.form.field import TextField
from editor.ui.icons import swatch
from editor.ui.style import muted

Colour = tuple[int, ...]
_WHITE = (255, 255, 255)


class _Swatch(QAbstractButton):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.colours: tuple[Colour, ...] = ()
        self._width = width
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(self._width, 20)

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect()).adjusted(1, 2, -1, -2)
        ramp = QLinearGradient(box.topLeft(), box.topRight())
        for index, colour in enumerate(self.colours):
            ramp.setColorAt(index / max(1, len(self.colours) - 1), QColor(*colour))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(self.palette().highlight().color() if self.hasFocus() else muted())
            painter.setBrush(ramp if self.colours else Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box, 3, 3)
            if not self.colours:
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, "+")


class ColourField(TextField):
    swatch_width = 36

    def __init__(self) -> None:
        super().__init__()
        self.swatch = _Swatch(self.swatch_width)
        self.add_input(self.swatch, 0)
        self.swatch.clicked.connect(self.pick)

    @property
    def colours(self) -> tuple[Colour, ...]:
        return (self.obj[self.key] or (0, 0, 0),)

    def name_inputs(self) -> None:
        super().name_inputs()
        self.swatch.setAccessibleName(f"{self.key.name} picker")

    def is_ready(self, text: str) -> bool:
        return text.count(",") >= 2 and not text.rstrip().endswith(",")

    def follow_value(self) -> None:
        self.swatch.colours = self.colours
        self.swatch.update()

    def pick(self) -> None:
        if colour := self.ask_for(self.colours[0]):
            self.choose(spell_value(self.key, colour))

    def ask_for(self, start: Colour) -> Colour | None:
        colour = QColorDialog.getColor(QColor(*start), self, self.key.name)
        return (colour.red(), colour.green(), colour.blue()) if colour.isValid() else None


class RampField(ColourField):
    swatch_width = 64

    @property
    def colours(self) -> tuple[Colour, ...]:
        colours: tuple[Colour, ...] = self.obj[self.key]
        return colours

    def is_ready(self, text: str) -> bool:
        return text.rstrip().endswith(")") and text.count(",") % 3 == 2

    def pick(self) -> None:
        menu = popup_menu(self)
        removals = QMenu("Remove", menu)
        for index, colour in enumerate(self.colours):
            icon, caption = swatch(QColor(*colour)), f"{index + 1}:  " + ", ".join(map(str, colour))
            add_command(menu, f"Change {caption}…", partial(self._change, index)).setIcon(icon)
            add_command(removals, caption, partial(self._put, index, ())).setIcon(icon)
        menu.addSeparator()
        add_command(menu, "Add a colour…", partial(self._change, len(self.colours)))
        menu.addMenu(removals).setEnabled(bool(self.colours))
        menu.popup(self.swatch.mapToGlobal(self.swatch.rect().bottomLeft()))

    def _change(self, index: int) -> None:
        if colour := self.ask_for((*self.colours, _WHITE)[index]):
            self._put(index, (colour,))

    def _put(self, index: int, colours: tuple[Colour, ...]) -> None:
        items = [item for item in self.written.split(",") if item][: 3 * len(self.colours)]
        items[3 * index : 3 * index + 3] = [spell_value(self.key, colours)] if colours else []
        self.choose(",".join(items))
