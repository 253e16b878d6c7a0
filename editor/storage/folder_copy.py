"""Writing a mod's files to a folder of their own. Nothing that is there is overwritten."""

from collections.abc import Mapping
from pathlib import Path

from editor.assets.archives import ARCHIVE_FOLDER, Archives
from editor.errors import Refusal
from editor.mod.model import Mod
from editor.storage.game_folder import listing
from editor.storage.saving import is_part_of_ricochet, replace_files


def contents_to_copy(mod: Mod) -> dict[Path, bytes]:
    """The mod's INI files, including those from archives. For the sample mod, its artwork too."""
    beside = filter(Path.is_file, mod.folder.iterdir()) if is_part_of_ricochet(mod.folder) else ()
    documents = {file.path: mod.documents[name].data for name, file in mod.files.items() if not file.is_missing}
    return {path: path.read_bytes() for path in beside} | documents


def opened_copy(mod: Mod, folder: Path) -> Mod:
    """The same documents under the same names, as files of the copy in `folder`."""

    def moved(path: Path) -> Path:
        return place_in_copy(path, mod.folder, folder)

    files = {
        name: file._replace(path=moved(file.path), archive=None, loose=not file.is_missing)
        for name, file in mod.files.items()
    }
    # Only the sample's artwork is copied. That of any other mod is still found where it lies.
    former = mod.folder, *mod.archives.search_paths, listing(mod.folder).get(ARCHIVE_FOLDER.lower())
    further = [] if is_part_of_ricochet(mod.folder) else [path for path in former if path]
    archives = Archives(folder, mod.profile.archives, further)
    origin = mod.origin._replace(opened=moved(mod.origin.opened), folder=folder, files=files, archives=archives)
    engine = mod.options.engine or origin.engine  # The files that the engine was detected from are not copied.
    return Mod(
        origin, mod.documents, mod.options._replace(engine=engine, map=mod.options.map and moved(mod.options.map))
    )


def write_copy(contents: Mapping[Path, bytes], source: Path, chosen: Path, name: str) -> Path:
    """Copy files of the folder `source` into `chosen` if that is empty, and else into a new folder `name` in it."""
    folder, number = chosen, 1
    try:
        while folder.exists() and any(folder.iterdir()):
            folder = chosen / (f"{name} {number}" if number > 1 else name)
            number += 1
    except OSError as error:
        raise Refusal(f"{folder} cannot be used: {error.strerror}.") from None
    if is_part_of_ricochet(folder):
        raise Refusal("That folder is part of Ricochet. Choose one of your own.")
    moved = {place_in_copy(path, source, folder): data for path, data in contents.items()}
    make_folders(*moved)
    replace_files(folder, moved, dict.fromkeys(moved, b""), backup=False)
    return folder


def place_in_copy(path: Path, source: Path, folder: Path) -> Path:
    """A file from outside the mod's folder, such as a map, goes in a folder of its own."""
    inside = path.is_relative_to(source) and ".." not in path.parts
    return folder / path.relative_to(source) if inside else folder / "Other files" / path.name


def make_folders(*files: Path) -> None:
    for file in files:
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Refusal(f"The folder {file.parent} could not be made: {error.strerror}.") from None
