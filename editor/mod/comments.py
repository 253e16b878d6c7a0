"""Commenting an object's keys out and back in, and the comments on their lines."""

from collections.abc import Iterator

from editor.errors import Refusal
from editor.ini import comments, editing
from editor.ini.comments import Commented, commented_assignments
from editor.ini.sections import Line, section_places
from editor.mod.editing import destination, reset_by_opening
from editor.mod.layers import Layer
from editor.mod.model import GameObject, Mod
from editor.mod.parts import Part, Source
from editor.schema.formatting import reads_as_prose
from editor.schema.homes import Home
from editor.schema.keys import Key, unknown_key


def commented_keys(obj: GameObject) -> list[Key]:
    """The keys that have a line which is commented out in one of the object's sections."""
    return [
        key
        for home in obj.homes
        for _, _, by_name in _blocks(obj, home)
        for name, lines in by_name.items()
        for key in [obj.keys.get(name, home) or unknown_key(name, home)]
        if any(_is_assignment(key, line) for line in lines)
    ]


def commented_lines(obj: GameObject, key: Key) -> list[Source]:
    """The lines that could be brought back, the latest first. A file's repeats of one value count once."""
    section = obj.section_name(key.home)
    found = {
        (part.file.name, line.value): Source(
            part.file.name, section, part.document, Line(place, line.offset, key.name, line.value)
        )
        for part, place, by_name in _blocks(obj, key.home)
        for line in by_name.get(key.name, ())
        if _is_assignment(key, line)
    }
    return list(found.values())[::-1]


def set_comment(obj: GameObject, key: Key, comment: str, file: str | None = None) -> Mod:
    """Write the comment of the line that gives the key its value. That changes no value, so it may be in any layer."""
    written = obj.written(key)
    if written is None:
        raise Refusal(f"{obj.name} has no line for {key.name} that could take a comment.")
    if written.file != file:
        _holder(obj, key, written, None)
    return obj.mod.edited({written.file: comments.set_comment(written.document, written.at, comment)})


def comment_out(obj: GameObject, key: Key, file: str | None = None) -> Mod:
    """Comment out every repeat of the key in the file that an edit goes to."""
    section, (_, part) = obj.section_name(key.home), destination(obj, key, file)
    if lines := editing.lines_of(part.document, section, key.name, part.syntax):
        return obj.mod.edited({part.file.name: comments.comment_out(part.document, lines)})
    written = obj.written(key)
    if written is None:
        raise Refusal(f"{obj.name} does not set {key.name}.")
    if written.section != section:
        raise Refusal(f"{obj.name} inherits {key.name}. Comment it out in [{written.section}].")
    raise _elsewhere(written, part)


def comment_in(obj: GameObject, key: Key, line: Source, file: str | None = None) -> Mod:
    """Bring back one of `commented_lines`. The lines that set the key in that file are commented out in its place."""
    layer, part = _holder(obj, key, line, file)
    document = comments.comment_out(part.document, editing.lines_of(part.document, line.section, key.name, part.syntax))
    document = comments.comment_in(document, line.at)
    opens = key.home is Home.RULES and not layer.section(line.section)
    carried = reset_by_opening(obj.mod, line.section, layer) if opens else {}
    # Setting the key again adds it to the block that the game reads, if the line is in another.
    for name, value in (carried | {key.name: line.text}).items():
        document = editing.set_value(document, line.section, name, value, part.syntax)
    return obj.mod.edited({line.file: document})


def _layers(obj: GameObject, home: Home) -> tuple[Layer, ...]:
    return obj.layers(home) if home is Home.RULES else obj.possible_layers(home)


def _blocks(obj: GameObject, home: Home) -> Iterator[tuple[Part, int, dict[str, list[Commented]]]]:
    name = obj.section_name(home)
    for layer in _layers(obj, home):
        for part in layer.parts_with(name):
            for place in section_places(part.document, name, part.syntax):
                yield part, place, commented_assignments(part.document.blocks[place])


def _is_assignment(key: Key, line: Commented) -> bool:
    """The game's own files explain their keys in comments such as `; Cost = what it costs`."""
    return not line.spaced or (key.is_known and not reads_as_prose(line.value))


def _holder(obj: GameObject, key: Key, line: Source, file: str | None) -> tuple[Layer, Part]:
    """The layer and the file of a line. It is refused if edits go to another file."""
    layer, part = next((layer, part) for layer in _layers(obj, key.home) if (part := layer.part(line.file)))
    chosen = destination(obj, key, file)[1]
    wanted = chosen if chosen.file.name == file else layer.own_part(part)
    if wanted.file != part.file:
        raise _elsewhere(line, wanted)
    return layer, part


def _elsewhere(line: Source, wanted: Part) -> Refusal:
    return Refusal(f"That line is in {line.file}, and edits go to {wanted.file.name}. Change that under Write to.")
