"""Opens a mod: finds its files, gives each its role, and detects the engine."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path, PureWindowsPath

from editor.assets.archives import Archives
from editor.errors import Refusal
from editor.games.detection import FILE_NAME_SETTINGS, USUAL_RULES, detect_engine, file_names, opening_profile
from editor.games.file_roles import (
    AI_ROLES,
    ART_ROLES,
    INCLUDE_SECTIONS,
    MAP_ROLES,
    OPTIONAL_ROLES,
    RULES_ROLES,
    SOUND_ROLES,
    THEATER_ROLES,
    ModFile,
    Role,
)
from editor.games.profile import Profile
from editor.ini.document import Document
from editor.ini.sections import Syntax, read_section
from editor.ini.validation import NeedsConversion, read_ini_bytes
from editor.mod.includes import IncludeFault, with_bases
from editor.mod.model import Mod
from editor.mod.origin import Options, Origin
from editor.storage.game_folder import MAP_SUFFIXES, GameFolder, absolute, based_on, listing
from editor.storage.rules_candidates import default_rules
from editor.storage.saved_encodings import saved_encoding

_ART_KEY = re.compile(r"^[ \t]*(Cameo|Remapable|Bouncer|LoopCount|Sequence|Foundation)\s*=", re.MULTILINE)
_RULES_SECTION = re.compile(r"^[ \t]*\[(\w+Types|General|Animations|VoxelAnims|Warheads|Weapons)\]", re.MULTILINE)
_AI_SECTION = re.compile(rb"^[ \t]*\[(TaskForces|ScriptTypes|TeamTypes|AITriggerTypes)\]", re.MULTILINE)
_NOT_AI_SECTION = re.compile(rb"^[ \t]*\[(General|Basic|(Vehicle|Infantry|Building)Types)\]", re.MULTILINE)
_MAIN_FILE = re.compile(r"(?:rules|art)(.*\.ini)")
_STOCK_THEATER_ROOTS = ("TEMPERAT", "SNOW")
# The files without which a mod still opens, and what it then lacks.
_DISPENSABLE = {
    **dict.fromkeys(SOUND_ROLES, "sounds"),
    **dict.fromkeys(AI_ROLES, "teams"),
    Role.THEATERS: "theaters",
    Role.MODE_LIST: "game modes",
}

_Names = Mapping[Role, tuple[str, ...]]
_Parsed = dict[tuple[Path, str | None, str | None, int], Document]  # So that a second search parses nothing again.


def open_mod(path: Path | str, engine: str | None = None, options: Options | None = None) -> Mod:
    """Open a mod or game folder, or one of its INI files. `engine` is short for the option of that name."""
    path = absolute(path)
    options = options or Options()
    options = options._replace(engine=engine or options.engine)
    if not os.path.exists(path):  # noqa: PTH110  (It says no where Path.exists would raise.)
        raise Refusal(f"{path} does not exist.")
    folder, chosen = GameFolder.of(path), None if path.is_dir() else path
    parsed: _Parsed = {}
    profile = opening_profile(options.engine, folder.evidence, _wanted_name(chosen, options))
    mod = _ModLoader(folder, options, profile, parsed).load(path, chosen)
    if (mod.profile.files, mod.profile.archives) != (profile.files, profile.archives):  # The text has told more.
        return _ModLoader(folder, options, mod.profile, parsed).load(path, chosen)
    return mod


def _wanted_name(chosen: Path | None, options: Options) -> str:
    """The name of the file that tells which of a folder's games is meant."""
    name = chosen.name.lower() if chosen else ""
    if name in ("ai.ini", "aimd.ini") and not options.rules:
        return name.replace("ai", "rules", 1)
    return name if _MAIN_FILE.fullmatch(name) else (options.rules or name).lower()


def _is_ai_file(path: Path) -> bool:
    data = read_ini_bytes(path)
    return bool(_AI_SECTION.search(data)) and not _NOT_AI_SECTION.search(data)


class _ModLoader:
    def __init__(self, folder: GameFolder, options: Options, profile: Profile, parsed: _Parsed) -> None:
        self.folder = folder
        self.options = options
        self.profile = profile
        self.archives = Archives(folder.path, profile.archives, folder.search_paths)
        self.files: dict[str, ModFile] = {}
        self.documents: dict[str, Document] = {}
        self.includes: dict[str, str | IncludeFault] = {}
        self.faults: list[str] = []
        self.unread_ai: list[str] = []
        self._parsed = parsed
        self._names_by_path: dict[Path, str] = {}

    def load(self, opened: Path, chosen: Path | None) -> Mod:
        self._gather(chosen)
        # What a player can switch on, the sounds, the theaters and the AI files say too little about the engine.
        silent = (*OPTIONAL_ROLES, *SOUND_ROLES, *THEATER_ROLES, *AI_ROLES, *MAP_ROLES)
        telling = {name: self.documents[name] for name, file in self.files.items() if file.role not in silent}
        engine = detect_engine(self.folder.evidence, telling)
        faults, unread_ai = tuple(self.faults), tuple(self.unread_ai)
        origin = Origin(opened, self.folder.path, self.files, self.includes, self.archives, engine, faults, unread_ai)
        mod = Mod(origin, self.documents, self.options)
        name = self._names_by_path.get(chosen) if chosen else None
        layer = next((file.name for file in mod.optional_layers if name and name in (file.name, file.based_on)), None)
        return mod.with_options(mod.switching(layer, on=True)) if layer else mod

    def _gather(self, chosen: Path | None) -> None:
        chosen_name = chosen.name.lower() if chosen else ""
        names = self._names(_wanted_name(chosen, self.options))
        map_path, other_ai = self.options.map, None
        if chosen and chosen.suffix.lower() in MAP_SUFFIXES:
            map_path = chosen
            self.options = self.options._replace(map=chosen)
        elif chosen and not any(chosen_name in usual for usual in names.values()) and not self._is_part(chosen):
            if not _is_ai_file(chosen):
                names = self._start_from(chosen, names)
            else:
                other_ai, rules = chosen, self.folder.find(f"rules{chosen_name.removeprefix('ai')}")
                names = self._start_from(rules, names) if rules else names
        if not self.files and chosen_name not in names[Role.RULES] and (rules := self._renamed_rules(names, chosen)):
            names = self._start_from(rules, names)
        for role, usual in names.items():
            try:
                self._find(role, usual, chosen)
            except Refusal as refusal:
                if role not in _DISPENSABLE or chosen_name in usual:
                    raise
                self._leave_out(refusal, _DISPENSABLE[role])
                self.unread_ai += usual[:1] if role in AI_ROLES else ()
        if Role.THEATERS in names:
            self._add_tile_files()
        if other_ai:
            self._add(other_ai, Role.AI)
        if map_path:
            self._add(map_path, Role.MAP)
            if companion := listing(map_path.parent).get(f"{map_path.stem}.ini".lower()):
                self._add(companion, Role.MAP_INI)
        self._add_optional_layers(chosen)
        roles = {file.role for file in self.files.values()}
        is_ai_chosen = any(file.path == chosen and file.role in AI_ROLES for file in self.files.values())
        if roles.isdisjoint(RULES_ROLES + ART_ROLES) and not is_ai_chosen:
            places = f"{self.folder.path}, in its INI folder or in its archives"
            raise Refusal(" ".join([f"There is no rules.ini or art.ini in {places}.", *self.archives.faults]))
        first = next(iter(self.files.values()))
        beside = self.folder.path if first.role is Role.GAME_OPTION else first.path.parent
        for role in sorted({Role.RULES, Role.ART} - roles):
            name = names.get(role, self.profile.files[role])[0]
            self._keep(ModFile(name, beside / name, role, loose=False), b"")
        self._follow_includes()

    def _names(self, wanted: str) -> _Names:
        """The names of the game's files: those that the wanted file goes with, or else the first that are present."""

        def mains(names: _Names) -> tuple[str, ...]:
            return names[Role.RULES] + names[Role.ART]

        present = (each for each in file_names(self.profile) if any(map(self._exists, mains(each))))
        asked = (each for each in file_names(self.profile) if wanted in mains(each))
        names = dict(next(chain(asked if wanted and self._exists(wanted) else (), present), self.profile.files))
        if settings := self.folder.find(FILE_NAME_SETTINGS):
            renamed = read_section(Document.parse(read_ini_bytes(settings)), "Files")
            names |= {role: (PureWindowsPath(renamed[role]).name.lower(),) for role in names if role in renamed}
        return names

    def _exists(self, name: str) -> bool:
        return bool(self.folder.find(name) or self.archives.locate(name))

    def _renamed_rules(self, names: _Names, chosen: Path | None) -> Path | None:
        """The rules file, if it has a name of the mod's own."""
        usual, asked = names[Role.RULES][0], (self.options.rules or "").lower()
        if asked != usual and (path := self.folder.find(asked)) and asked not in USUAL_RULES:
            return path
        is_art = chosen and chosen.name.lower() in names[Role.ART]
        return None if is_art or self._exists(usual) else default_rules(self.folder)

    def _is_part(self, chosen: Path) -> bool:
        """Whether a file with an unusual name belongs to the mod beside it."""
        if chosen in self.folder.option_files():
            return True
        beside = _ModLoader(self.folder, self.options, self.profile, self._parsed)
        with suppress(Refusal):  # The chosen file needs no mod around it.
            beside._gather(None)
            return chosen in beside._names_by_path
        return False

    def _start_from(self, chosen: Path, names: _Names) -> _Names:
        """Add a file with an unusual name as the rules or the art. Files whose names end alike go with it."""
        text, name = read_ini_bytes(chosen).decode("ascii", "replace"), chosen.name.lower()
        is_art = name.startswith("art") or (not _RULES_SECTION.search(text) and _ART_KEY.search(text))
        self._add(chosen, Role.ART if is_art else Role.RULES)
        names = {role: usual for role, usual in names.items() if role not in (ART_ROLES if is_art else RULES_ROLES)}
        if main := _MAIN_FILE.fullmatch(name):
            roles = (Role.RULES, Role.ART, Role.SOUND, Role.AI)
            alike = {role: role.lower() + main[1] for role in roles if role in names}
            names |= {role: (other,) for role, other in alike.items() if self.folder.find(other)}
        return names

    def _find(self, role: Role, usual: tuple[str, ...], chosen: Path | None) -> None:
        for name in usual:
            if path := self.folder.find(name):
                # Where letter case tells files apart, the one that was chosen may have a twin.
                twin = chosen and chosen.name.lower() == name and path.parent == chosen.parent
                self._add(chosen if chosen and twin and chosen.resolve() != path.resolve() else path, role)
                return
        self._add_archived(usual[0], role)

    def _add_tile_files(self) -> None:
        """Each theater's tile sets are in the file that is named after its Root."""
        mains = [name for name, file in self.files.items() if file.role is Role.THEATERS]
        blocks = [
            block
            for name in mains
            for file in with_bases(self.files, name)
            for block in self.documents[file.name].blocks
        ]
        for root in (*_STOCK_THEATER_ROOTS, *filter(None, (block.values.get("Root") for block in blocks))):
            self._include(f"{root}.ini", Role.TILES)

    def _add_optional_layers(self, chosen: Path | None) -> None:
        lists = [self.documents[name] for name, file in self.files.items() if file.role is Role.MODE_LIST]
        modes = [line.split(",") for each in lists for block in each.blocks for line in block.values.values()]
        for name in dict.fromkeys(mode[2].strip() for mode in modes if len(mode) > 2):
            self._include(name, Role.GAME_MODE)
        for path in self.folder.option_files():
            try:
                self._add(path, Role.GAME_OPTION)
            except Refusal as refusal:
                if path == chosen:
                    raise
                self._leave_out(refusal, "rules")

    def _leave_out(self, refusal: Refusal, contents: str) -> None:
        cause = f"{refusal.path.name} {refusal.cause}." if isinstance(refusal, NeedsConversion) else refusal
        self.faults.append(f"{cause} Its {contents} are left out.")

    def _add(self, path: Path, role: Role) -> str:
        if known := self._names_by_path.get(path):
            return known
        name = self._add_alone(path, role)
        if self.files[name].preprocessed or role is Role.GAME_OPTION:
            self._add_bases(self.files[name])
        return name

    def _add_alone(self, path: Path, role: Role) -> str:
        names = [path.name, str(path)]
        if role in (Role.BASE, Role.GAME_OPTION):
            names.insert(role is Role.GAME_OPTION, f"{path.parent.name}/{path.name}")
        name = next(name for name in names if name not in self.files)
        self._keep(ModFile(name, path, role, preprocessed=self.folder.is_source(path)), read_ini_bytes(path))
        return name

    def _add_bases(self, file: ModFile) -> None:
        while written := based_on(self.documents[file.name]):
            path = self.folder.find_from(file.path.parent, written)
            if path is None or not self.folder.holds(path):
                fault = IncludeFault.OUTSIDE if path else IncludeFault.MISSING
                self.faults.append(f"{file.name} is based on {written}, which {fault.value}. Its values are left out.")
                return
            known = self._names_by_path.get(path)
            base = known or self._add_alone(path, Role.BASE)
            self.files[file.name] = file._replace(based_on=base)
            if known:
                return
            file = self.files[base]

    def _add_archived(self, name: str, role: Role) -> str | None:
        member, name = self.archives.read(name), name.lower()
        if member and name not in self.files:
            self._keep(ModFile(name, self.folder.path / name, role, member.archive, loose=False), member.data)
        return name if member else None

    def _keep(self, file: ModFile, data: bytes) -> None:
        encoding = self.options.encodings.get(file.name) or saved_encoding(file.path, data)
        if (source := (file.path, file.archive, encoding, len(data))) not in self._parsed:
            self._parsed[source] = Document.parse(data, encoding, file.name)
        self.documents[file.name] = self._parsed[source]
        self.files[file.name] = file
        self._names_by_path[file.path] = file.name

    def _follow_includes(self) -> None:
        """Load what any engine would include, so that choosing another engine needs no new reading."""
        queue = list(self.files)
        for name in queue:
            for section in INCLUDE_SECTIONS:
                for written in read_section(self.documents[name], section, Syntax(appends=True)).values():
                    if written.lower() not in self.includes:
                        self.includes[written.lower()] = self._include(written, Role.INCLUDED)
                        queue += islice(reversed(self.files), len(self.files) - len(queue))  # The new files.

    def _include(self, written: str, role: Role) -> str | IncludeFault:
        """Add a file that another names. The game looks for it as for any file, and not beside that one."""
        if PureWindowsPath(written).anchor:
            return IncludeFault.OUTSIDE
        path = self.folder.find_included(written)
        if path and not self.folder.holds(path):
            return IncludeFault.OUTSIDE
        try:
            if path:
                return self._add(Path(os.path.normpath(path)), role)
            is_bare = PureWindowsPath(written).name == written
            return (is_bare and self._add_archived(written, role)) or IncludeFault.MISSING
        except Refusal:
            return IncludeFault.UNREADABLE
