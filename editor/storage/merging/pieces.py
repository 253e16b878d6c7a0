"""Splits a document into sections and free comments, which can be matched with those of another version."""

from functools import lru_cache
from typing import NamedTuple

from editor.ini.document import Document
from editor.ini.lines import HEADER, is_blank, is_comment, split_keeping_ends
from editor.storage.merging.order import Identity, numbered

TOP: Identity = (("top",), 0)
END: Identity = (("end",), 0)
_RENAMED_IF_SHARING = 0.5


class Piece(NamedTuple):
    """Raw text. Blank lines belong to what follows them, so a new section leaves its neighbours as they were."""

    name: str | None  # None for the top of the file, its end, and comments that stand alone.
    text: str


Pieces = dict[Identity, Piece]


@lru_cache(maxsize=8)
def pieces_of(document: Document) -> Pieces:
    """Split a document into pieces whose texts add up to the document's text."""
    found: list[Piece] = []
    lead = ""
    for place, block in enumerate(document.blocks):
        own, apart = _cuts(block.text, place == 0, place + 1 == len(document.blocks))
        found.append(Piece(block.name, lead + block.text[:own]))
        if apart > own:
            found.append(Piece(None, block.text[own:apart]))
        lead = block.text[apart:]
    names = numbered([(piece.text.replace("\r", "").strip(),) if piece.name is None else piece.name for piece in found])
    return dict(zip([TOP, *names[1:], END], [*found, Piece(None, lead)], strict=True))


def recognised(base: Pieces, side: Pieces) -> Pieces:
    """The pieces of `side`, where a renamed section or a reworded comment has the identity that it had in `base`."""
    if base.keys() <= side.keys():
        return side
    order = list(base)
    gone_after = {order[place - 1]: identity for place, identity in enumerate(order) if place and identity not in side}
    by_keys = {keys: gone for gone in gone_after.values() if len(keys := _assignments(base[gone])) > 1}
    found: Pieces = {}
    previous = TOP
    for identity, piece in side.items():
        if identity not in base:
            candidates = (gone_after.get(previous), by_keys.get(_assignments(piece)))
            identity = next(
                (old for old in candidates if old and old not in found and _alike(base[old], piece)), identity
            )
        found[identity] = piece
        previous = identity
    return found


def joined(texts: list[str], end: str) -> str:
    """Join pieces into one text, adding a line end to any piece that lacks one and is not the last."""
    texts = [text for text in texts if text]
    return "".join([text if text.endswith("\n") else text + end for text in texts[:-1]] + texts[-1:])


def _alike(old: Piece, new: Piece) -> bool:
    if old.name is None or new.name is None:
        return old.name is new.name
    before, after = _assignments(old), _assignments(new)
    return len(before & after) >= _RENAMED_IF_SHARING * max(len(before), len(after))


def _assignments(piece: Piece) -> frozenset[str]:
    lines = (line.partition(";")[0].strip() for line in piece.text.split("\n") if not HEADER.match(line))
    return frozenset(line for line in lines if "=" in line)


@lru_cache(maxsize=16384)
def _cuts(text: str, first: bool, last: bool) -> tuple[int, int]:
    """Where a block's own lines stop, and where the comments and blank lines that lead into the next one start."""
    lines = split_keeping_ends(text)
    body = len(lines)
    while body and (is_blank(lines[body - 1]) or is_comment(lines[body - 1])):
        body -= 1
    apart = len(lines)
    while not last and apart > body and is_comment(lines[apart - 1]):
        apart -= 1
    while apart > body and is_blank(lines[apart - 1]):
        apart -= 1
    own = apart if first else body
    while own < apart and is_comment(lines[own]):
        own += 1
    return sum(map(len, lines[:own])), sum(map(len, lines[:apart]))
