"""Under the picture, one at a time: the flight's chart, the sweep, or the list of events."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QComboBox, QSizePolicy, QStackedWidget, QWidget

from editor.ui.combo_boxes import long_list
from editor.ui.layouts import hbox, vbox
from editor.ui.preview.clock import Clock
from editor.ui.preview.controller import PreviewController
from editor.ui.preview.plot.chart import FlightChart
from editor.ui.preview.sweep import Sweep
from editor.ui.tab_bar import TabBar

CHART, SWEEP, EVENTS = range(3)
_ONE_ROW_LINES = 5  # Of text: the row's caption, its bars and the axis.
_ANY_HEIGHT = 16777215  # Qt's QWIDGETSIZE_MAX.


class Pages(QStackedWidget):
    """Takes whatever room it is given, so that turning a page never moves the layout."""

    def __init__(self, least_height: int) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumSize(QSize(200, least_height))

    def turn_to(self, page: QWidget) -> None:
        if self.indexOf(page) < 0:
            self.addWidget(page)
        self.setCurrentWidget(page)


class Details(QWidget):
    def __init__(self, controller: PreviewController, clock: Clock, sweep: Sweep) -> None:
        super().__init__()
        self._controller, self._clock, self._sweep = controller, clock, sweep
        self.tabs = TabBar("Chart", "Chart", "Sweep", "Events")
        self.tabs.setTabToolTip(SWEEP, "An outcome against the number that has the focus in the form")
        self.outcomes = long_list(QComboBox(self), "Swept outcome", 4)
        self.pages = Pages(70)
        self._built: dict[int, QWidget] = {}
        vbox(hbox(self.tabs, (self.outcomes, 1)), (self.pages, 1), parent=self, margins=(0, 0, 0, 0), spacing=0)
        self.tabs.currentChanged.connect(self._turn_to)
        controller.redrawn.connect(self._name_chart)
        controller.redrawn.connect(self._limit_height)
        self._turn_to(CHART)

    def _turn_to(self, tab: int) -> None:
        if tab not in self._built:
            self._built[tab] = self._build(tab)
        self.pages.turn_to(self._built[tab])
        self.outcomes.setVisible(tab == SWEEP)
        self._sweep.set_wanted(tab == SWEEP)
        self._limit_height()

    def _limit_height(self) -> None:
        """A timeline of one row leaves its spare room to the picture."""
        rows = {bar.row for bar in self._controller.flight.chart.bars}
        needed = self.tabs.sizeHint().height() + _ONE_ROW_LINES * self.fontMetrics().height()
        self.setMaximumHeight(needed if len(rows) == 1 and self.tabs.currentIndex() == CHART else _ANY_HEIGHT)

    def _build(self, tab: int) -> QWidget:
        if tab == SWEEP:
            from editor.ui.preview.plot.sweep_chart import SweepChart

            return SweepChart(self._sweep, self.outcomes)
        if tab == EVENTS:
            from editor.ui.preview.event_list import EventList

            return EventList(self._controller, self._clock)
        return FlightChart(self._controller, self._clock)

    def _name_chart(self) -> None:
        title = self._controller.flight.chart.title
        if title and title != self.tabs.tabText(CHART):
            self.tabs.setTabText(CHART, title)
