"""Values made of a fixed number of numbers: points and Verses. The parts that are not edited keep their spelling."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QVBoxLayout

from editor.schema.formatting import spell_share, spell_value, with_item
from editor.schema.numbers import DECIMAL
from editor.ui.form.field import Field, LineInput
from editor.ui.style import small_font
from editor.units import ARMOURS

# By the end of a key's name, for parts that are no coordinates.
_LABELS = {"FLH": ("forward", "lateral", "height"), **dict.fromkeys(("Rate", "Delay"), ("from", "to"))}


class PartsField(Field):
    labels: tuple[str, ...]
    lines = 2

    def __init__(self) -> None:
        super().__init__()
        self.parts = [LineInput() for _ in self.labels]
        self._captions = [QLabel(label) for label in self.labels]
        for index, (part, caption) in enumerate(zip(self.parts, self._captions, strict=True)):
            caption.setFont(small_font())
            caption.setMinimumWidth(1)
            column = QVBoxLayout()
            column.setSpacing(0)
            column.addWidget(part)
            column.addWidget(caption, 1, Qt.AlignmentFlag.AlignTop)
            self.row.addLayout(column, 1)
            self.inputs.append(part)
            part.textEdited.connect(lambda text, index=index: self._edited(index, text))
            part.left.connect(self.settle)
        self.setFocusProxy(self.parts[0])

    def name_inputs(self) -> None:
        labels = next((words for end, words in _LABELS.items() if self.key.name.endswith(end)), self.labels)
        for part, caption, label in zip(self.parts, self._captions, labels, strict=True):
            caption.setText(label)
            part.setAccessibleName(f"{self.key.name} {label}")
        super().name_inputs()

    def fill(self) -> None:
        written = [item.strip() for item in self.written.split(",") if item]
        for index, (part, read) in enumerate(zip(self.parts, self._as_read(), strict=True)):
            part.show_text(written[index] if index < len(written) else "", read)

    def spelt(self, typed: str) -> str | None:
        return typed if re.fullmatch(r"[+-]?[0-9]{1,9}", typed) else None

    def _as_read(self) -> list[str]:
        return (spell_value(self.key, self.obj[self.key]) or ",".join("0" * len(self.parts))).split(",")

    def _edited(self, index: int, typed: str) -> None:
        typed = typed.strip().replace(",", ".")
        if (item := self.spelt(typed)) is None:
            self.complained.emit("" if typed in ("", "-", ".") else f"{typed} is not a number that fits here.")
            return
        written = [item for item in self.written.split(",") if item]
        self.offer(with_item(",".join(written + self._as_read()[len(written) :]), index, item))


class Point2Field(PartsField):
    labels = ("x", "y")


class Point3Field(PartsField):
    labels = ("x", "y", "z")


class VectorField(Point3Field):
    def spelt(self, typed: str) -> str | None:
        return typed if re.fullmatch(DECIMAL, typed) else None


class VersesField(PartsField):
    labels = ARMOURS

    def spelt(self, typed: str) -> str | None:
        """What is typed is a percentage, with or without its sign."""
        number = re.fullmatch(r"([+-]?(?:[0-9]{1,6}\.?[0-9]*|\.[0-9]+)) ?%?", typed)
        return spell_share(float(number[1]) / 100) if number else None

    def fill(self) -> None:
        for part, share in zip(self.parts, self.obj[self.key], strict=True):
            percent = f"{share * 100:.5g}%"
            part.show_text(percent if self.written else "", percent)
