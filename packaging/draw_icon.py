"""Render resources/icon.svg as the window's icon, the Windows icon and the installer's side picture."""

import struct

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer
from toolchain import ICON, WINDOWS_SOURCES

ICON_SIZES = (16, 20, 24, 32, 40, 48, 64, 256)


def paint(image: QImage, area: QRectF) -> QImage:
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON.with_suffix(".svg"))).render(painter, area)
    return image


def png(size: int) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(paint(image, QRectF(image.rect())))
    return bytes(buffer.data().data())


def ico() -> bytes:
    """Qt writes one size to a file, and Windows wants one for each scaling."""
    pictures = [png(size) for size in ICON_SIZES]
    header = struct.pack("<HHH", 0, 1, len(pictures))
    offset = len(header) + 16 * len(pictures)
    for size, picture in zip(ICON_SIZES, pictures, strict=True):
        header += struct.pack("<BBBBHHII", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    return header + b"".join(pictures)


def side_picture() -> QImage:
    image = QImage(164, 314, QImage.Format.Format_RGB32)
    image.fill(QColor("#dfe7f3"))
    return paint(image, QRectF(22, 60, 120, 120))


if __name__ == "__main__":
    ICON.with_suffix(".png").write_bytes(png(256))
    ICON.write_bytes(ico())
    side_picture().save(str(WINDOWS_SOURCES / "welcome.bmp"))
