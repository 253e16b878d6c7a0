"""Fields for values made of several numbers: points and Verses. The parts that are not edited keep their spelling."""

import math
import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy

from editor.games.quirks import Quirk
from editor.schema.formatting import spell_share, spell_value, with_item
from editor.schema.keys import ValueType
from editor.schema.numbers import DECIMAL
from editor.schema.values import written_shares
from editor.ui.form.field import Field, LineInput
from editor.ui.style import plain_label, plain_tip, small_font

# By a pattern of the key's name, for parts that are no coordinates.
_LABELS = {
    r".*FLH.*": ("forward", "lateral", "height"),
    r".*(Rate|Delay)": ("from", "to"),
    r"InsigniaFrames.*": ("rookie", "veteran", "elite"),
    r"(Ground)?Frames": ("green", "yellow", "red"),
    r"Pips\.SelfHeal\.\w+": ("infantry", "units"),
    r"Wave\.(Color|Intensity)": ("red", "green", "blue"),
    r"Anim(Idle|Active|Aux\d)": ("first", "count", "delay"),
}
_MOST_IN_ONE_ROW = 5
_WRAPPED_COLUMNS = 4


class PartsField(Field):
    """One labelled input for each number, in as many rows as they need."""

    lines = 2

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[LineInput] = []
        self._captions: list[QLabel] = []
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(0)
        self.row.addLayout(self._grid)
        self._add_part()
        self.setFocusProxy(self.parts[0])

    def labels(self) -> tuple[str, ...]:
        axes = ("x", "y") if self.key.type is ValueType.POINT2 else ("x", "y", "z")
        return next((words for pattern, words in _LABELS.items() if re.fullmatch(pattern, self.key.name)), axes)

    def required_parts(self) -> int:
        """How many numbers the game needs on the line."""
        return len(self.parts)

    def name_inputs(self) -> None:
        labels = self.labels()
        if len(labels) != len(self.parts):
            self._lay_out(len(labels))
        for part, caption, label in zip(self.parts, self._captions, labels, strict=True):
            caption.setText(label)
            caption.setToolTip(plain_tip(label))
            part.setAccessibleName(f"{self.key.name} {label}")
        super().name_inputs()

    def fill(self) -> None:
        written = [item.strip() for item in self.written.split(",") if item]
        for index, (part, read) in enumerate(zip(self.parts, self._as_read(), strict=True)):
            part.show_text(written[index] if index < len(written) else "", read)

    def spelt(self, typed: str) -> str | None:
        return typed if re.fullmatch(r"[+-]?[0-9]{1,9}", typed) else None

    def _as_read(self) -> list[str]:
        value = self.obj[self.key]
        return ["0"] * len(self.parts) if value is None else spell_value(self.key, value).split(",")

    def _edited(self, index: int, typed: str) -> None:
        typed = typed.strip().replace(",", ".")
        if (item := self.spelt(typed)) is None:
            self.complained.emit("" if typed in ("", "-", ".") else f"{typed} is not a number that fits here.")
            return
        written = [item for item in self.written.split(",") if item]
        missing = self._as_read()[len(written) : max(index + 1, self.required_parts())]
        self.offer(with_item(",".join(written + missing), index, item))

    def _add_part(self) -> None:
        part, caption, index = LineInput(), plain_label(), len(self.parts)
        part.setParent(self)
        part.setFocusPolicy((self.parts[0] if self.parts else part).focusPolicy())
        part.textEdited.connect(lambda text: self._edited(index, text))
        part.left.connect(self.settle)
        caption.setFont(small_font())
        caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.parts.append(part)
        self.inputs.append(part)
        self._captions.append(caption)

    def _lay_out(self, count: int) -> None:
        while len(self.parts) < count:
            self._add_part()
        while len(self.parts) > count:
            self.inputs.pop()
            for widget in (self.parts.pop(), self._captions.pop()):
                widget.hide()
                widget.deleteLater()
        self.columns = count if count <= _MOST_IN_ONE_ROW else _WRAPPED_COLUMNS
        self.input_rows = math.ceil(count / self.columns)
        for index, (part, caption) in enumerate(zip(self.parts, self._captions, strict=True)):
            row, column = divmod(index, self.columns)
            self._grid.addWidget(part, 2 * row, column)
            self._grid.addWidget(caption, 2 * row + 1, column, Qt.AlignmentFlag.AlignTop)
            part.show()
        for column in range(self._grid.columnCount()):
            self._grid.setColumnStretch(column, int(column < self.columns))


class VectorField(PartsField):
    def spelt(self, typed: str) -> str | None:
        return typed if re.fullmatch(DECIMAL, typed) else None


class VersesField(PartsField):
    def labels(self) -> tuple[str, ...]:
        return self.key.choices.words

    def required_parts(self) -> int:
        """The armours that a mod adds are optional. The key's default lists only the game's own."""
        return self.key.default.count(",") + 1 if self.obj.mod.profile.has(Quirk.VERSES_GROW) else len(self.parts)

    def spelt(self, typed: str) -> str | None:
        """What is typed is a percentage, with or without its sign."""
        number = re.fullmatch(r"([+-]?(?:[0-9]{1,6}\.?[0-9]*|\.[0-9]+)) ?%?", typed)
        return spell_share(float(number[1]) / 100) if number else None

    def fill(self) -> None:
        written = [f"{share * 100:.5g}%" for share in written_shares(self.written, self.key)]
        for index, (part, share) in enumerate(zip(self.parts, self.obj[self.key], strict=True)):
            part.show_text(written[index] if index < len(written) else "", f"{share * 100:.5g}%")
