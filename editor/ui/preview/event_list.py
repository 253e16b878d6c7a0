"""What happens to the highlighted flight, in order and in step with the clock."""

from bisect import bisect_right

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QTreeWidget, QTreeWidgetItem

from editor.ui.item_views import make_flat
from editor.ui.preview.clock import Clock
from editor.ui.preview.controller import PreviewController
from editor.ui.style import plain_tip

MOST_ROWS = 300


class EventList(QTreeWidget):
    def __init__(self, controller: PreviewController, clock: Clock) -> None:
        super().__init__()
        self._controller, self._clock = controller, clock
        self._frames: list[int] = []
        make_flat(self, "Events")
        self.setHeaderLabels(["Frame", "Seconds", "Event", "Detail"])
        self.setFrameShape(QFrame.Shape.NoFrame)
        for column, sample in enumerate(("Frame", "Seconds", "Hits infantry for 1,000")):
            self.setColumnWidth(column, self.fontMetrics().horizontalAdvance(sample) + 20)
        self.currentItemChanged.connect(self._go_to)
        controller.redrawn.connect(self._fill)
        clock.moved.connect(self._keep_step)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._fill()

    def _fill(self) -> None:
        if not self.isVisible():
            return
        events, rate = list(self._controller.flight.events), self._clock.frames_per_second
        rows = [(event.frame, event.label, event.detail) for event in events]
        if len(rows) > MOST_ROWS:
            rows[MOST_ROWS - 10 : -10] = [(rows[MOST_ROWS - 10][0], "…", f"{len(rows) - MOST_ROWS:,} more events")]
        self._frames = [row[0] for row in rows]
        with QSignalBlocker(self):
            self.clear()
            for frame, label, detail in rows:
                item = QTreeWidgetItem(self, [str(frame), f"{frame / rate:.2f}", label, detail])
                item.setToolTip(3, plain_tip(detail))
        self._keep_step()

    def _keep_step(self) -> None:
        latest, current = bisect_right(self._frames, self._clock.frame) - 1, self.currentIndex().row()
        if self.isVisible() and (min(latest, current) < 0 or self._frames[current] != self._frames[latest]):
            with QSignalBlocker(self):
                self.setCurrentIndex(self.model().index(latest, 0))

    def _go_to(self, item: QTreeWidgetItem | None) -> None:
        if item:
            self._clock.go_to(self._frames[self.indexOfTopLevelItem(item)])
