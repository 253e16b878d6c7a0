"""Where each card of the tech tree goes: a column for each tier, and in it a box for each branch."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF

from editor.mod.records import ObjectId
from editor.tech.branches import Branch

TILE = QSizeF(72, 78)
HEAD_HEIGHT, FOLD_HEIGHT, CAPTION_HEIGHT = 50, 18, 26
MARGIN, PADDING, COLUMN_GAP, BOX_GAP = 14, 3, 44, 14
_TILES_IN_A_TALL_COLUMN = 7


class Box(NamedTuple):
    branch: Branch
    frame: QRectF
    fold: QRectF | None  # The strip that collapses and expands its leaves.


class Layout:
    """The rectangles of the cards and the boxes. Types that unsaved edits have cut off go under the first column."""

    def __init__(
        self, branches: Sequence[Branch] = (), collapsed: Collection[ObjectId] = (), cut_off: Sequence[ObjectId] = ()
    ) -> None:
        self.cards: dict[ObjectId, QRectF] = {}
        self.boxes: dict[ObjectId, Box] = {}
        self.captions: list[tuple[str, QRectF]] = []
        self.collapsed = collapsed
        columns = defaultdict(list)
        for branch in branches:
            columns[branch.tier].append(branch)
        corner = QPointF(MARGIN, MARGIN)
        for tier, column in sorted(columns.items()):
            corner.setX(corner.x() + self._place_column(tier, column, corner) + COLUMN_GAP)
        if cut_off:
            top = max((box.frame.bottom() for box in self.boxes.values() if not box.branch.tier), default=0) + BOX_GAP
            self.captions.append(("Cut off", QRectF(MARGIN, top, 2 * TILE.width(), CAPTION_HEIGHT)))
            self._place_tiles(cut_off, QPointF(MARGIN + PADDING, top + CAPTION_HEIGHT), across=2)
        self.bounds = QRectF(0, 0, 1, 1)
        for rect in (*self.cards.values(), *(box.frame for box in self.boxes.values())):
            self.bounds = self.bounds.united(rect.adjusted(0, 0, MARGIN, MARGIN))

    def card_at(self, point: QPointF) -> ObjectId | None:
        return next((one for one, rect in self.cards.items() if rect.contains(point)), None)

    def head_of(self, one: ObjectId | None) -> ObjectId | None:
        """The head of the branch that holds this object."""
        return next((head for head, box in self.boxes.items() if one == head or one in box.branch.leaves), None)

    def passages(self, parent: ObjectId, head: ObjectId) -> Iterator[tuple[QPointF, QPointF]]:
        """Where the line between two heads enters and leaves each column on its way, clear of that column's boxes."""
        height = self.cards[head].center().y()
        for tier in range(self.boxes[parent].branch.tier + 1, self.boxes[head].branch.tier):
            frames = [box.frame for box in self.boxes.values() if box.branch.tier == tier]
            below = max(height, max(frame.bottom() for frame in frames) + BOX_GAP / 2)
            gap = min([below, *(frame.top() - BOX_GAP / 2 for frame in frames)], key=lambda gap: abs(gap - height))
            yield QPointF(frames[0].left(), gap), QPointF(frames[0].right(), gap)

    def neighbour(self, one: ObjectId, east: int, south: int) -> ObjectId:
        """The nearest card in a direction, or the same one at the edge."""
        here, found = self.cards[one], []
        for other, rect in self.cards.items():
            gap_x = max(rect.left() - here.right(), here.left() - rect.right())
            gap_y = max(rect.top() - here.bottom(), here.top() - rect.bottom())
            offset = rect.center() - here.center()
            along, across = (gap_x, gap_y) if east else (gap_y, gap_x)
            if along >= 0 and offset.x() * east + offset.y() * south > 0:
                found.append((along + 3 * max(across + 1, 0), offset.manhattanLength(), other))
        return min(found)[2] if found else one

    def _place_column(self, tier: int, column: list[Branch], corner: QPointF) -> float:
        """Place a tier's boxes in the order of their parents, so that few lines cross, and return its width."""
        count = sum(len(branch.leaves) for branch in column if branch.head not in self.collapsed)
        across = min(max(2, -(-count // _TILES_IN_A_TALL_COLUMN) + (count > 4)), 6)
        width = across * TILE.width() + 2 * PADDING
        self.captions.append((f"Tier {tier}" if tier else "Start", QRectF(corner, QSizeF(width, CAPTION_HEIGHT))))
        top = corner.y() + CAPTION_HEIGHT

        def level(branch: Branch) -> float:
            return fmean([self.cards[parent].top() for parent in branch.parents] or [0])

        for branch in sorted(column, key=level):
            self.cards[branch.head] = head = QRectF(corner.x(), top, width, HEAD_HEIGHT)
            fold = QRectF(head.left(), head.bottom(), width, FOLD_HEIGHT) if branch.leaves else None
            bottom = (fold or head).bottom()
            if branch.leaves and branch.head not in self.collapsed:
                bottom = self._place_tiles(branch.leaves, QPointF(corner.x() + PADDING, bottom), across) + PADDING
            self.boxes[branch.head] = Box(branch, QRectF(head.topLeft(), QPointF(head.right(), bottom)), fold)
            top = bottom + BOX_GAP
        return width

    def _place_tiles(self, types: Sequence[ObjectId], corner: QPointF, across: int) -> float:
        """Place cards in rows of `across`, and return the bottom of the last."""
        for number, one in enumerate(types):
            row, place = divmod(number, across)
            self.cards[one] = QRectF(corner + QPointF(place * TILE.width(), row * TILE.height()), TILE)
        return self.cards[types[-1]].bottom()
