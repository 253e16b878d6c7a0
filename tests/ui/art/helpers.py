"""What is on the screen, as numbers."""

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.driving import select

# Colours that neither the ground nor any mark has, as lowest and highest red, green and blue.
FLAME = ((200, 110, 0), (255, 225, 120))
CRIMSON = ((130, 0, 0), (255, 70, 80))
BLUE = ((30, 90, 190), (130, 190, 255))


def pixels(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBA8888)
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)[..., :3].copy()


def count(widget, colour):
    seen = pixels(widget)
    return int(((seen >= colour[0]) & (seen <= colour[1])).all(axis=-1).sum())


def drag(widget, across, down=0):
    start = widget.rect().center()
    QTest.mousePress(widget, Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(widget, start + QPoint(across, down))
    QTest.mouseRelease(widget, Qt.MouseButton.LeftButton, pos=start + QPoint(across, down))


def pick(box, text):
    """Step through a combo box with the keyboard until an entry holds the text."""
    QTest.keyClick(box, Qt.Key.Key_Home)
    for _ in range(box.count()):
        if text.lower() in box.currentText().lower():
            return
        QTest.keyClick(box, Qt.Key.Key_Down)
    raise AssertionError(f"No entry holds {text}")


def view_artwork(window, name):
    select(window, name)
    window.preview.turn_to("Artwork")
    QApplication.processEvents()
    assert window.preview.subjects.artwork.isVisible()
    return window.preview.subjects.artwork
