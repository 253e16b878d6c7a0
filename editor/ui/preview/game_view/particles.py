"""Draws particles in the Game view with their Image, or as plain discs where that is missing."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter

from editor.artwork.loading import Sprite, load_artwork
from editor.errors import Refusal
from editor.mod.model import Mod
from editor.previews.picture import Shape
from editor.schema.kinds import Kind
from editor.ui.art.drawing import draw_sprite
from editor.ui.preview.game_view.ground import screen_point, within_sight

DISC_RADIUS = 5
DISC_ALPHA = 190


class ParticlePainter:
    def __init__(self, mod: Mod, cell_scale: float) -> None:
        self._mod, self._scale = mod, cell_scale
        self._sprites: dict[str, Sprite | None] = {}

    @property
    def missing(self) -> set[str]:
        """The particles that have been drawn as discs."""
        return {name for name, sprite in self._sprites.items() if sprite is None}

    def draw(self, painter: QPainter, shape: Shape) -> None:
        sprite = self._sprite(shape.particle or "")
        painter.save()
        painter.scale(1 / self._scale, 1 / self._scale)
        painter.setOpacity(shape.opacity)
        painter.setPen(Qt.PenStyle.NoPen)
        if not isinstance(shape.ink, str):
            painter.setBrush(QColor(*shape.ink, DISC_ALPHA))
        for point, picture in zip(within_sight(shape.points).T.tolist(), shape.figures, strict=True):
            at = screen_point(*point) * self._scale
            if sprite is None:
                painter.drawEllipse(at, DISC_RADIUS, DISC_RADIUS)
            elif 0 <= picture < sprite.frame_count:
                draw_sprite(painter, sprite, picture, at)
        painter.restore()

    def _sprite(self, name: str) -> Sprite | None:
        if name not in self._sprites:
            particle = self._mod.object(Kind.PARTICLE, name)
            try:
                artwork = load_artwork(particle) if particle else None
            except Refusal:
                artwork = None
            self._sprites[name] = artwork if isinstance(artwork, Sprite) else None
        return self._sprites[name]
