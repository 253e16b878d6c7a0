"""The files of a folder that could each be the rules of the mod."""

from contextlib import suppress
from pathlib import Path

from editor.assets.archives import Archives
from editor.errors import Refusal
from editor.games.detection import USUAL_RULES, opening_profile
from editor.games.file_roles import INCLUDE_SECTIONS, Role
from editor.ini.document import Document
from editor.ini.sections import all_lines
from editor.ini.validation import read_ini_bytes
from editor.storage.game_folder import GameFolder


class SeveralRules(Refusal):
    def __init__(self, folder: Path, names: list[str]) -> None:
        super().__init__(f"{folder} has more than one rules file: {', '.join(names)}. Open the one that you mean.")
        self.folder, self.names = folder, names


def rules_candidates(folder: GameFolder) -> list[str]:
    """Their names. A file with a name of its own counts only where no loose one has the usual name."""
    if usual := [path.name for name in USUAL_RULES if (path := folder.find(name))]:
        return usual
    profile = opening_profile(None, folder.evidence, "")
    renamed, name = [path.name for path in _renamed(folder)], profile.files[Role.RULES][0]
    is_archived = renamed and Archives(folder.path, profile.archives, folder.search_paths).locate(name)
    return [name, *renamed] if is_archived else renamed


def default_rules(folder: GameFolder) -> Path | None:
    """The rules of a folder in which no file has the usual name. Raises SeveralRules."""
    paths = _renamed(folder)
    if len(paths) > 1:
        raise SeveralRules(folder.path, [path.name for path in paths])
    return next(iter(paths), None)


def _renamed(folder: GameFolder) -> list[Path]:
    """The files such as rulesst.ini, without those that one of them includes."""
    names = sorted(name for name in folder.entries if name.startswith("rules") and name.endswith(".ini"))
    paths = {name: path for name in names if name not in USUAL_RULES and (path := folder.find(name))}
    included: set[str] = set()
    for path in paths.values() if len(paths) > 1 else ():
        with suppress(Refusal):
            document = Document.parse(read_ini_bytes(path))
            included.update(line.value.lower() for section in INCLUDE_SECTIONS for line in all_lines(document, section))
    return [path for name, path in paths.items() if name not in included]
