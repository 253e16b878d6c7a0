"""Opens a mod: finds its files, gives each its role, and detects the engine."""

import os
import re
from pathlib import Path, PureWindowsPath

from editor.assets.archives import Archives
from editor.errors import Refusal
from editor.games.detection import FILE_NAME_SETTINGS, detect_engine, opening_profile
from editor.games.file_roles import ART_ROLES, INCLUDE_SECTIONS, RULES_ROLES, SOUND_ROLES, ModFile, Role
from editor.ini.document import Document
from editor.ini.sections import Syntax, read_section
from editor.ini.validation import NeedsConversion, read_ini_bytes
from editor.mod.layers import IncludeFault
from editor.mod.model import Mod
from editor.mod.origin import Options, Origin
from editor.storage.game_folder import GameFolder, absolute, listing
from editor.storage.saved_encodings import saved_encoding

MAP_SUFFIXES = (".map", ".mpr", ".yrm")
_ART_KEY = re.compile(r"^[ \t]*(Cameo|Remapable|Bouncer|LoopCount|Sequence|Foundation)\s*=", re.MULTILINE)
_RULES_SECTION = re.compile(r"^[ \t]*\[(\w+Types|General|Animations|VoxelAnims|Warheads|Weapons)\]", re.MULTILINE)


def open_mod(path: Path | str, engine: str | None = None, options: Options | None = None) -> Mod:
    """Open a mod or game folder, or one of its INI files. `engine` is short for the option of that name."""
    path = absolute(path)
    options = options or Options()
    options = options._replace(engine=engine or options.engine)
    if not os.path.exists(path):  # noqa: PTH110  (It says no where Path.exists would raise.)
        raise Refusal(f"{path} does not exist.")
    loader = _ModLoader(GameFolder.of(path), options, chosen := None if path.is_dir() else path)
    loader.gather(chosen)
    files, documents = loader.files, loader.documents
    rules = next(documents[name] for name, file in files.items() if file.role is Role.RULES)
    detected = detect_engine(loader.folder.evidence, rules)
    origin = Origin(path, loader.folder.path, files, loader.includes, loader.archives, detected, (*loader.faults,))
    return Mod(origin, documents, loader.options)


class _ModLoader:
    def __init__(self, folder: GameFolder, options: Options, chosen: Path | None = None) -> None:
        self.folder = folder
        self.options = options
        self.profile = opening_profile(options.engine, folder.entries, chosen.name.lower() if chosen else "")
        self.archives = Archives(folder.path, self.profile.archives)
        self.files: dict[str, ModFile] = {}
        self.documents: dict[str, Document] = {}
        self.includes: dict[str, str | IncludeFault] = {}
        self.faults: list[str] = []
        self._names_by_path: dict[Path, str] = {}

    def gather(self, chosen: Path | None) -> None:
        chosen_name = chosen.name.lower() if chosen else ""
        names = self._names()
        map_path = self.options.map
        if chosen and chosen.suffix.lower() in MAP_SUFFIXES:
            map_path = chosen
            self.options = self.options._replace(map=chosen)
        elif chosen and not any(chosen_name in usual for usual in names.values()):
            names = self._start_from(chosen, names)
        for role, usual in names.items():
            try:
                self._find(role, usual, chosen)
            except Refusal as refusal:
                if role not in SOUND_ROLES or chosen_name in usual:
                    raise
                cause = f"{refusal.path.name} {refusal.cause}." if isinstance(refusal, NeedsConversion) else refusal
                self.faults.append(f"{cause} Its sounds are left out.")
        if map_path:
            self._add(map_path, Role.MAP)
            if companion := listing(map_path.parent).get(f"{map_path.stem}.ini".lower()):
                self._add(companion, Role.MAP_INI)
        roles = {file.role for file in self.files.values()}
        if roles.isdisjoint(RULES_ROLES + ART_ROLES):
            places = f"{self.folder.path}, in its INI folder or in its archives"
            raise Refusal(" ".join([f"There is no rules.ini or art.ini in {places}.", *self.archives.faults]))
        beside = next(iter(self.files.values())).path.parent
        for role in sorted({Role.RULES, Role.ART} - roles):
            name = names.get(role, self.profile.files[role])[0]
            self._keep(ModFile(name, beside / name, role, loose=False), b"")
        self._follow_includes()

    def _names(self) -> dict[Role, tuple[str, ...]]:
        names = dict(self.profile.files)
        if settings := self.folder.find(FILE_NAME_SETTINGS):
            renamed = read_section(Document.parse(read_ini_bytes(settings)), "Files")
            names |= {role: (PureWindowsPath(renamed[role]).name.lower(),) for role in names if role in renamed}
        return names

    def _start_from(self, chosen: Path, names: dict[Role, tuple[str, ...]]) -> dict[Role, tuple[str, ...]]:
        """Add a file with an unusual name. It joins the mod beside it, or else serves as the rules or the art."""
        text = read_ini_bytes(chosen).decode("ascii", "replace")
        beside = _ModLoader(self.folder, self.options)
        try:
            beside.gather(None)
        except Refusal:
            pass  # The chosen file needs no mod around it.
        else:
            if any(file.path == chosen for file in beside.files.values()):
                return names
        is_art = chosen.name.lower().startswith("art") or (_ART_KEY.search(text) and not _RULES_SECTION.search(text))
        self._add(chosen, Role.ART if is_art else Role.RULES)
        return {role: usual for role, usual in names.items() if role not in (ART_ROLES if is_art else RULES_ROLES)}

    def _find(self, role: Role, usual: tuple[str, ...], chosen: Path | None) -> None:
        for name in usual:
            if path := self.folder.find(name):
                # Where letter case tells files apart, the one that was chosen may have a twin.
                twin = chosen and chosen.name.lower() == name and path.parent == chosen.parent
                self._add(chosen if chosen and twin and chosen.resolve() != path.resolve() else path, role)
                return
        if member := self.archives.read(usual[0]):
            path = self.folder.path / usual[0]
            self._keep(ModFile(usual[0], path, role, member.archive, loose=False), member.data)

    def _add(self, path: Path, role: Role) -> str:
        if known := self._names_by_path.get(path):
            return known
        name = str(path) if path.name in self.files else path.name
        self._keep(ModFile(name, path, role, preprocessed=self.folder.is_source(path)), read_ini_bytes(path))
        return name

    def _keep(self, file: ModFile, data: bytes) -> None:
        encoding = self.options.encodings.get(file.name) or saved_encoding(file.path, data)
        self.documents[file.name] = Document.parse(data, encoding, file.name)
        self.files[file.name] = file
        self._names_by_path[file.path] = file.name

    def _follow_includes(self) -> None:
        """Load what any engine would include, so that choosing another engine needs no new reading."""
        queue = list(self.files)
        for name in queue:
            for section in INCLUDE_SECTIONS:
                for written in read_section(self.documents[name], section, Syntax(appends=True)).values():
                    if written.lower() not in self.includes:
                        found = self.includes[written.lower()] = self._include(written, self.files[name])
                        if isinstance(found, str) and len(self.files) > len(queue):  # It is a new file.
                            queue.append(found)

    def _include(self, written: str, includer: ModFile) -> str | IncludeFault:
        if PureWindowsPath(written).anchor:
            return IncludeFault.OUTSIDE
        path = self.folder.find_included(written, includer.path.parent)
        if path is None:
            return IncludeFault.MISSING
        if not self.folder.holds(path):
            return IncludeFault.OUTSIDE
        try:
            return self._add(Path(os.path.normpath(path)), Role.INCLUDED)
        except Refusal:
            return IncludeFault.UNREADABLE
