"""Sizes and fills drop-down lists."""

from PySide6.QtWidgets import QComboBox


def long_list(box: QComboBox, name: str, letters: int = 0) -> QComboBox:
    """Name a box, and make it at least `letters` wide. Qt would otherwise measure every entry and fit the widest."""
    box.setAccessibleName(name)
    box.setMinimumContentsLength(letters)
    box.setMaxVisibleItems(20)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return box


def set_choices(box: QComboBox, choices: list[str], otherwise: str = "") -> None:
    """Give a box new choices, and keep the chosen one if it is among them."""
    if choices != [box.itemText(index) for index in range(box.count())]:
        chosen = box.currentText() if box.currentText() in choices else otherwise
        box.clear()
        box.addItems(choices)
        box.setCurrentText(chosen)
