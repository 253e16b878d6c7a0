"""Finds the sections and assignments in text from a forum, a chat or an e-mail, among its markup and its prose."""

import html
import re
from typing import NamedTuple

from editor.errors import Refusal

MOST_CHARACTERS = 200_000

_PLAIN = str.maketrans(
    dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\0\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
    | {"＝": "=", "−": "-"}
)
_ENTITY = re.compile(r"&(?:nbsp|amp|lt|gt|quot|#[0-9]{1,5});")
_BREAK = re.compile(
    r"\[/?(?:code|codebox|quote)(?:[= ][^\]\n]{0,200})?\]|\[\*\]|</?(?:br|p|pre|code) ?/?>|```(?:\w{1,9}\r?$)?",
    re.IGNORECASE | re.MULTILINE,
)
_CLOSING_TAG = re.compile(r"\[/([a-z]{1,9})\]", re.IGNORECASE)
_TAG = re.compile(r"\[/?([a-z]{1,9})(?:=[^\]\n]{0,200})?\]", re.IGNORECASE)
_LEAD = re.compile(r"(?:[\s>|•]|[-*+] |[0-9]{1,3}[.)] )*")  # Quoting, bullets and numbering.
_QUOTES = "\"'“”„‘’«»"
_INLINE_CODE = re.compile(r"`+([^`]+)`")
_HEADER = re.compile(r"\[([^\[\]]+)\](?::\[[^\]]+\])?\s*(?:(?:;|//).*)?")
_ASSIGNMENT = re.compile(r"([\w$+][\w$.-]*)\s*=([^;]*)(?:;.*)?")
_FILE = re.compile(r"\b(art|rules)\w{0,4}\.ini\b|^\W*(art|rules)\W*$", re.IGNORECASE)


class PostedSection(NamedTuple):
    name: str  # It is empty for the lines above the first header.
    in_art: bool | None  # Whether the words above it name the art file or the rules. None if they name neither.
    values: dict[str, str]


class Post(NamedTuple):
    sections: list[PostedSection]
    prose: list[str]  # The lines that are no header, assignment or comment.


def read_post(text: str) -> Post:
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"The clipboard holds more than {MOST_CHARACTERS:,} characters. Copy only the keys to paste.")
    sections, prose = [PostedSection("", None, {})], []
    in_art, file_named = None, False
    for line in _lines(text):
        if header := _HEADER.fullmatch(line):
            sections.append(PostedSection(header[1].strip(), in_art, {}))
            file_named = False
        elif assignment := _ASSIGNMENT.fullmatch(line):
            if file_named:
                sections.append(PostedSection(sections[-1].name, in_art, {}))
                file_named = False
            sections[-1].values[assignment[1]] = assignment[2].strip()
        else:
            is_comment = line.startswith((";", "//", "#"))
            files = {(found[1] or found[2]).lower() for found in _FILE.finditer(line)}
            if len(files) == 1 and not (is_comment and " " in line.strip(";/# ")):
                in_art, file_named = "art" in files, True
            if not is_comment:
                prose.append(line)
    return Post([section for section in sections if section.values], prose)


def unquoted(text: str) -> str:
    return text[1:-1].strip() if len(text) > 1 and text[0] in _QUOTES and text[-1] in _QUOTES else text


def _lines(text: str) -> list[str]:
    """The lines without their markup. A tag such as [b] could be a header, so it needs a closing tag to count."""
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).translate(_PLAIN)
    text = _BREAK.sub("\n", text)
    closed = {name.lower() for name in _CLOSING_TAG.findall(text)}
    text = _TAG.sub(lambda tag: "" if tag[1].lower() in closed else tag[0], text)
    lines = []
    for line in map(_bare, text.splitlines()):
        spans = [] if _ASSIGNMENT.match(line) or line.startswith(";") else _INLINE_CODE.findall(line)
        lines += [span.strip() for span in spans if "=" in span or span.startswith("[")] or [line]
    return list(filter(None, lines))


def _bare(line: str) -> str:
    lead = _LEAD.match(line)
    line = line[lead.end() if lead else 0 :].strip()
    if line.startswith("**"):
        line = line.replace("**", "")
    if line.startswith(tuple(_QUOTES)):  # A quotation of several lines opens on one and closes on another.
        return line.strip(_QUOTES + " ")
    return line
