"""A number, with a slider where the key has a natural range."""

import math
import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QSlider

from editor.schema.formatting import spell_number, typed_number
from editor.schema.keys import DECIMALS
from editor.schema.numbers import leading_decimal
from editor.ui.form.field import TextField

_HALF_TYPED = re.compile(r"[+−-]?[.,$]?|.*[0-9][.,]|.*[0-9][eE][+-]?")


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class NumberField(TextField):
    """Up and Down step the number; with Shift, ten times as far."""

    def __init__(self) -> None:
        super().__init__()
        self.line.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 9) + 12)
        self.line.stepped.connect(self._step)
        self.row.setAlignment(Qt.AlignmentFlag.AlignLeft)

    def is_ready(self, text: str) -> bool:
        return not _HALF_TYPED.fullmatch(text.strip())

    def completed(self, text: str) -> str:
        return re.sub(r"(?<=[0-9])[.,]$", "", text.strip())

    @property
    def number(self) -> float:
        """The value in the unit that it is typed in."""
        if self.written and self.key.type not in DECIMALS:
            return leading_decimal(self.written) or 0
        value = self.obj.as_read(self.key)
        return typed_number(self.key, value) if value is not None and math.isfinite(value) else 0

    @property
    def step(self) -> float:
        if self.key.type not in DECIMALS:
            return 1
        low, high = self.key.range or (0, max(1, abs(self.number)) * 10)
        return float(10 ** (math.floor(math.log10(high - low)) - 2))

    def spelt(self, number: float) -> str:
        if self.written.endswith("%") and self.key.type in DECIMALS:
            return spell_number(round(number * 100, 4)) + "%"
        return spell_number(round(number, 6))

    def _step(self, steps: int) -> None:
        self.offer(self.spelt(self.number + steps * self.step))
        self.fill()


class SliderField(NumberField):
    def __init__(self) -> None:
        super().__init__()
        self.slider = _Slider(Qt.Orientation.Horizontal)
        self.slider.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.row.addWidget(self.slider, 1)
        self.row.setAlignment(Qt.AlignmentFlag(0))
        self.slider.actionTriggered.connect(self._slid)
        self.slider.sliderPressed.connect(self.finished)
        self.slider.sliderReleased.connect(self.finished)

    def name_inputs(self) -> None:
        super().name_inputs()
        self.slider.setAccessibleName(f"{self.key.name} slider")

    def follow_value(self) -> None:
        assert self.key.range
        low, high = self.key.range
        if not self.slider.isSliderDown():
            self.slider.setRange(round(low / self.step), round(high / self.step))
            self.slider.setValue(round(min(max(self.number, low), high) / self.step))

    def _slid(self) -> None:
        self.offer(self.spelt(self.slider.sliderPosition() * self.step))
        self.fill()
