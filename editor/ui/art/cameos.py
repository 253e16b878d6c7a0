"""Sidebar pictures for the browser, decoded a few at a time while the window is idle."""

import time
from contextlib import suppress

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QIcon, QPixmap

from editor.artwork.cameos import Cameo, cameo_of
from editor.errors import Refusal
from editor.mod.model import GameObject
from editor.mod.records import ObjectId
from editor.schema.kinds import TECHNOS, Kind
from editor.ui.workspace import EVERYTHING, Workspace

KINDS_WITH_CAMEOS = (*TECHNOS, Kind.SUPERWEAPON)
SECONDS_AT_A_TIME = 0.004


class Cameos(QObject):
    """A model asks for `icon` as it paints a row, and paints again on `loaded`."""

    loaded = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._icons: dict[Cameo, QIcon | None] = {}  # By files, so that a changed Cameo key needs no notice.
        self._wanted: dict[Cameo, ObjectId] = {}
        self._changes = workspace.mod.archives.changes
        self._pending = workspace.mod.pending
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._load_some)
        workspace.opened.connect(self._forget)
        workspace.changed.connect(self._check_pending)
        if isinstance(application := QGuiApplication.instance(), QGuiApplication):
            application.applicationStateChanged.connect(self._check_archives)

    def icon(self, object_id: ObjectId) -> QIcon | None:
        """The cameo if it is loaded, or else None. One that is not yet loaded is queued."""
        obj = self._workspace.mod.get(object_id) if object_id.kind in KINDS_WITH_CAMEOS else None
        cameo = cameo_of(obj) if obj else None
        if cameo and cameo not in self._icons:
            self._wanted[cameo] = object_id
            self._timer.start()
        return self._icons.get(cameo) if cameo else None

    def has_column(self, kind: Kind) -> bool:
        """Whether rows of this kind leave room for a cameo. They all do once any is loaded, so that the IDs line up."""
        return kind in KINDS_WITH_CAMEOS and any(self._icons.values())

    def _load_some(self) -> None:
        """Load the latest requests first, since after a fast scroll those are the rows on screen."""
        deadline, found = time.perf_counter() + SECONDS_AT_A_TIME, False
        while self._wanted and time.perf_counter() < deadline:
            cameo, object_id = self._wanted.popitem()
            obj = self._workspace.mod.get(object_id)
            if obj and cameo_of(obj) == cameo:
                self._icons[cameo] = icon = _icon_of(obj)
                found |= icon is not None
        if not self._wanted:
            self._timer.stop()
        if found:
            self.loaded.emit()

    def _check_archives(self, state: Qt.ApplicationState) -> None:
        """Start afresh if the user has repacked the archives while another program was in front."""
        archives = self._workspace.mod.archives
        if state is Qt.ApplicationState.ApplicationActive and (archives.refresh() or archives.changes != self._changes):
            self._forget()
            self._workspace.changed.emit(EVERYTHING)  # Names and problems depend on the archives too.

    def _check_pending(self) -> None:
        if self._pending != self._workspace.mod.pending:
            self._forget()

    def _forget(self) -> None:
        self._changes, self._pending = self._workspace.mod.archives.changes, self._workspace.mod.pending
        self._icons.clear()
        self._wanted.clear()
        self.loaded.emit()


def _icon_of(obj: GameObject) -> QIcon | None:
    # Start-up need not wait for the decoders.
    from editor.artwork.loading import load_cameo
    from editor.ui.art.drawing import to_image

    with suppress(Refusal):
        if (picture := load_cameo(obj)) and picture.width:
            return QIcon(QPixmap.fromImage(to_image(picture)))
    return None
