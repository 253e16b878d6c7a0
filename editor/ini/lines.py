"""The engine's line syntax.

Text here is *raw*: one character for each byte of the file, so that nothing depends on an encoding.
"""

import re

RAW = "latin-1"
BLANKS = "".join(map(chr, range(0x01, 0x21)))

# The closing bracket may stand anywhere on the line, even inside a comment.
HEADER = re.compile(r"[\x01-\x09\x0b-\x20]*\[([^\]\n\0]*)\]")
LATER_HEADER = re.compile("\n" + HEADER.pattern)
EMPTY_VALUE = re.compile(r"=[\x01-\x09\x0b-\x20]*+(?![^;\n\0])")
_AFTER_NUL = re.compile(r"\0[^\n]*")
_BEFORE_COMMENT = re.compile(r"[^;\0\n]*")
_ENDS = r"[ \t\r]*+[;\n]"
_ORDINARY = re.compile(rf"\n(?:([!-:<>-~]++) *+= ?([!-:<-~]++(?: ++[!-:<-~]++)*+)(?={_ENDS})|[^\n;=]*+=(?!{_ENDS}))")


def trim(text: str) -> str:
    """Trim as the engine does: an indent longer than the content lets trailing blanks survive."""
    if text >= "!":
        return text.rstrip(BLANKS)
    rest = text.lstrip(BLANKS)
    content = rest.rstrip(BLANKS)
    indent = len(text) - len(rest)
    return rest[:indent] if content and len(content) < indent <= len(rest) else content


def visible_lines(text: str) -> list[str]:
    """The lines as the engine meets them: every CR is deleted, and a NUL hides the rest of its line."""
    if "\0" in text:
        text = _AFTER_NUL.sub("", text)
    return text.replace("\r", "").split("\n")


def assignments(lines: list[str]) -> list[tuple[int, str, str]]:
    """The offset, key and value of each `Key=` line under a header. The value may be empty."""
    found = []
    for offset, line in enumerate(lines):
        if offset and "=" in line:
            key, equals, value = (trim(line.partition(";")[0]) if ";" in line else line).partition("=")
            if equals and (key := trim(key)):
                found.append((offset, key, trim(value)))
    return found


def ordinary_pairs(text: str) -> list[tuple[str, str]]:
    """The assignments that no quirk can touch, at a fraction of the cost. Any other gives a pair with no key."""
    return _ORDINARY.findall(text)


def split_keeping_ends(text: str) -> list[str]:
    """The lines of a text with their line ends, so that joining them gives it back."""
    *ended, last = text.split("\n")
    return [line + "\n" for line in ended] + ([last] if last else [])


def value_span(line: str) -> tuple[int, int]:
    """Where the value of an assignment stands in its line, or would stand if it is empty."""
    code = _BEFORE_COMMENT.match(line)
    assert code
    start = line.index("=") + 1
    padded = line[start : code.end()]
    if value := padded.strip(BLANKS):
        start += len(padded) - len(padded.lstrip(BLANKS))
    elif line[start - 2] == " " and padded.startswith(" "):
        start += 1
    return start, start + len(value)


def comment_of(line: str) -> str:
    return line.partition(";")[2].strip(BLANKS)


def commented(line: str) -> str:
    """The line as a comment, with its indent kept."""
    code = line.lstrip(BLANKS)
    return f"{line.removesuffix(code)};{code}"


def is_blank(line: str) -> bool:
    return not line.strip(BLANKS)


def is_comment(line: str) -> bool:
    return line.lstrip(BLANKS).startswith(";")
