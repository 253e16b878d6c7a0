"""Putting sprites and voxel models on a painter whose unit is one pixel of the game."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from editor.artwork.building import BIB, Part
from editor.artwork.loading import Figure, Sprite
from editor.assets.model import CAMERA_TILT, turned
from editor.assets.picture import Picture
from editor.errors import Refusal
from editor.mod.model import GameObject
from editor.schema.kinds import Kind

# Artwork is made to be seen on the game's ground, so the backdrop is the same in light and dark.
GROUND = QColor("#5f6b4b")
TRANSLUCENT_OPACITY = 0.75
CACHED_IMAGES = 96
LARGEST_CACHED_SIDE = 200


class Pose(NamedTuple):
    """A turn in degrees about an axis, and the camera's height above the horizon."""

    angle: float = 0
    axis: tuple[float, float, float] = (0, 0, 1)
    tilt: float = CAMERA_TILT


class _Placed(NamedTuple):
    image: QImage
    box: QRectF


def to_image(picture: Picture) -> QImage:
    if not picture.pixels.size:
        return QImage()
    pixels = np.ascontiguousarray(picture.pixels)
    image = QImage(pixels.data, picture.width, picture.height, 4 * picture.width, QImage.Format.Format_RGBA8888)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)  # A copy, which outlives the array.


def draw_sprite(painter: QPainter, sprite: Sprite, frame: int, at: QPointF) -> None:
    """Draw one frame. A damaged one is left out, and the artwork viewer reports it."""
    with suppress(Refusal):
        small = max(sprite.bounds[2:]) <= LARGEST_CACHED_SIDE
        for image, box in (_cached_frame if small else _frame)(sprite, frame):
            painter.drawImage(box.translated(at), image)


def draw_figure(painter: QPainter, figure: Figure, pose: Pose, at: QPointF, about_middle: bool = False) -> None:
    """Draw a model at the screen's resolution, with its feet at `at`, or else its middle."""
    zoom = figure.model.sharpest(painter.deviceTransform().m11())
    small = 2 * figure.model.radius * zoom <= LARGEST_CACHED_SIDE
    image, box = (_cached_view if small else _view)(figure, pose, zoom, about_middle)
    painter.drawImage(box.translated(at), image)


def draw_whole(painter: QPainter, parts: list[Part], frames: Mapping[str, int], pose: Pose, at: QPointF) -> None:
    """An object's body and its parts. A sprite that has no entry in `frames` under its key is drawn at rest."""
    opacity = painter.opacity()
    for part in sorted(parts, key=lambda part: part.key != BIB):
        painter.setOpacity(opacity * (opacity_of(part.anim) if part.anim else 1))
        if isinstance(part.artwork, Sprite):
            frame = frames.get(part.key, part.frame_at_rest(pose.angle))
            draw_sprite(painter, part.artwork, frame, at + QPointF(*part.pixels))
        else:
            draw_figure(painter, part.artwork, pose, at + QPointF(*part.pixels))
    painter.setOpacity(opacity)


def opacity_of(obj: GameObject) -> float:
    if obj.kind not in (Kind.ANIM, Kind.VOXEL_ANIM):
        return 1
    if obj.kind is Kind.ANIM and obj["Translucency"] in (25, 50, 75):
        return float(1 - obj["Translucency"] / 100)
    return TRANSLUCENT_OPACITY if obj["Translucent"] else 1


def fit(painter: QPainter, box: QRectF, room: QRectF, largest: float, whole: bool = True) -> None:
    """Scale the painter so that `box` fills the middle of `room`. A `whole` factor keeps a sprite's pixels even."""
    ratio = painter.device().devicePixelRatioF()
    zoom = min(room.width() / box.width(), room.height() / box.height(), largest)
    zoom = int(zoom * ratio) / ratio if whole and zoom >= 1 else max(zoom, 1e-3)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, zoom < 1)
    painter.translate((room.center() - box.center() * zoom).toPoint())
    painter.scale(zoom, zoom)


def _frame(sprite: Sprite, frame: int) -> list[_Placed]:
    return [_placed(picture, 1) for picture in sprite.pictures(frame)]


def _view(figure: Figure, pose: Pose, zoom: float, about_middle: bool) -> _Placed:
    turn = turned(np.radians(pose.angle), pose.axis)
    return _placed(figure.model.picture(figure.palette, turn, zoom, pose.tilt, about_middle), zoom)


def _placed(picture: Picture, zoom: float) -> _Placed:
    box = QRectF(picture.left / zoom, picture.top / zoom, picture.width / zoom, picture.height / zoom)
    return _Placed(to_image(picture), box)


_cached_frame = lru_cache(CACHED_IMAGES)(_frame)
_cached_view = lru_cache(CACHED_IMAGES)(_view)
