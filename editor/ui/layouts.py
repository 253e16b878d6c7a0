"""Builds a row or a column of widgets in one call."""

from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

_Item = QWidget | QLayout | tuple[QWidget, int]  # The number is the widget's stretch factor.
_Margins = tuple[int, int, int, int] | None


def hbox(*items: _Item, parent: QWidget | None = None, margins: _Margins = None, spacing: int = -1) -> QBoxLayout:
    return _filled(QBoxLayout(QBoxLayout.Direction.LeftToRight, parent), items, margins, spacing)


def vbox(*items: _Item, parent: QWidget | None = None, margins: _Margins = None, spacing: int = -1) -> QBoxLayout:
    return _filled(QBoxLayout(QBoxLayout.Direction.TopToBottom, parent), items, margins, spacing)


def _filled(box: QBoxLayout, items: tuple[_Item, ...], margins: _Margins, spacing: int) -> QBoxLayout:
    box.setSpacing(spacing)
    if margins:
        box.setContentsMargins(*margins)
    for item in items:
        if isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(*(item if isinstance(item, tuple) else (item, 0)))
    return box
