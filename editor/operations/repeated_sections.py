"""The original parser reads one block of a repeated section, and any new header can change which. This prevents it."""

from editor.ini.document import Document
from editor.ini.lines import split_keeping_ends
from editor.ini.sections import hashed_place


def blocks_in_the_way(old: Document, new: Document) -> list[int]:
    """The places in `new` of the blocks that `old` left unread, if the game would read other values from any.

    They all have to go, as one block fewer can change which of the others is read.
    """
    unread, flips = [], False
    for name, places in new.places.items():
        before = old.places.get(name, [])
        if len(places) == len(before) > 1 and (winner := hashed_place(old, name)) is not None:
            kept, read = places[before.index(winner)], hashed_place(new, name)
            unread += [place for place in places if place != kept]
            flips |= read is not None and new.blocks[read].values != new.blocks[kept].values
    return unread if flips else []


def commented_out(document: Document, places: list[int]) -> Document:
    for place in sorted(places, reverse=True):
        block = document.blocks[place]
        rows = split_keeping_ends(block.text)
        for offset in (0, *(offset for offset, _, _ in block.assignments())):
            rows[offset] = ";" + rows[offset]
        document = document.rewritten(place, place + 1, "".join(rows))
    return document
