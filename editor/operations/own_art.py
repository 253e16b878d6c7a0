"""Art sections that several objects read, and giving one of those objects a copy for itself."""

from editor.artwork.files import is_voxel
from editor.artwork.own_files import body_files
from editor.errors import Refusal
from editor.mod.editing import destination, existing, hidden_by, set_value, set_values
from editor.mod.lookup import readers
from editor.mod.model import GameObject, Mod
from editor.mod.records import ObjectId
from editor.operations import ids
from editor.operations.clone_writer import CloneWriter
from editor.operations.consequences import differing_keys
from editor.operations.file_copies import FileCopier
from editor.operations.outcome import Outcome
from editor.schema.homes import Home
from editor.schema.kinds import Kind
from editor.wording import listing


def suggest_name(obj: GameObject) -> str:
    """The object's own ID if that is free. A building would read further keys from a section of that name."""
    is_free = obj.kind is not Kind.BUILDING and obj.name != obj.image and obj.name not in obj.mod.art.names
    return obj.name if is_free else ids.suggest_id(obj.mod, Kind.ART, obj.name)


def make_own_art(mod: Mod, object_id: ObjectId, name: str, file: str | None = None, *, files: bool = False) -> Outcome:
    """Copy the object's art section as `name`, and point its Image, and no other, at the copy.

    With `files`, its model or sprite and its cameos are copied under the new name.
    """
    obj = existing(mod, object_id)
    image = obj.key("Image")
    ids.require_free(mod, Kind.ART, name)
    if others := [other.name for other in readers(mod, name, Home.ART)]:
        raise Refusal(f"[{name}] would be read by {listing(others)}. Choose another name.")
    if hidden := hidden_by(obj, image, file):
        raise Refusal(hidden)
    draft = CloneWriter(mod, mod, {ObjectId(Kind.ART, obj.image): name} if obj.sections(Home.IMAGE) else {}, {}).draft
    result = _keep_heirs(mod, set_value(draft.finished(), obj.id, image, name, file), obj, file)
    draft.summary.append(f"Sets Image={name} for {obj.name} in {destination(obj, image, file)[1].file.name}.")
    if picture := obj.keys.get("Image", Home.IMAGE):
        # Only a building's art section can name the picture file. The rest are drawn from the section's name.
        result = set_value(result, obj.id, picture, obj[picture] or obj.image)
        draft.summary.append(f"Keeps its picture with Image={obj[picture] or obj.image} in [{name}].")
    copy = existing(result, obj.id)
    if differing := [key.name for key in differing_keys(obj, copy, {}) if key.name != "Image"]:
        draft.warnings.append(
            f"The game will read {listing(differing)} differently. Choose another name to avoid that."
        )
    label = f"{obj.name}: own copy of the art section {obj.image}"
    outcome = Outcome(result, obj.id, label, (*draft.summary,), (*draft.warnings,))
    if not files:
        return outcome._replace(warnings=(*_files_to_copy(obj, copy), *outcome.warnings))
    copier = FileCopier(result, mod)
    copier.add_object(obj, copy, with_art=True)
    return copier.finished(outcome)


def _keep_heirs(before: Mod, after: Mod, parent: GameObject, file: str | None) -> Mod:
    """An object that inherits from `parent` would take its new Image too."""
    heirs = [heir.id for heir in readers(after, existing(after, parent.id).image, Home.ART) if heir.id != parent.id]
    return set_values(after, [(heir, "Image", existing(before, heir).image) for heir in heirs], file)


def _files_to_copy(original: GameObject, copy: GameObject) -> list[str]:
    """A warning that names each file which the game will look for in vain."""
    archives = copy.mod.archives
    pairs = zip(body_files(original), body_files(copy), strict=False)
    wanted = [(old, new) for old, new in pairs if old != new and not archives.locate(new)]
    at_hand = [(old, new) for old, new in wanted if archives.locate(old)]
    if not wanted or (not at_hand and archives.locate(body_files(copy)[0])):
        return []
    copies = ", ".join(f"{old} as {new}" for old, new in at_hand or wanted)
    place = "Put them in the game folder or in an archive" if is_voxel(copy) else "Pack them into an ECACHE archive"
    return [
        f"The game looks for artwork by the name of the art section, so {copy.name} is invisible until you copy "
        f"{'its files' if at_hand else 'whichever of these files it has'}: {copies}. {place}."
    ]
