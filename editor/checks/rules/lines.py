"""Single lines, in any file, that the engine does not read the way they look."""

import re
from collections.abc import Iterator

from editor.checks.context import Context
from editor.checks.finding import Check, Finding, Spot, shortened
from editor.checks.fixes import change_row, comment_out
from editor.checks.problem import Severity
from editor.games.profile import has_original_parser
from editor.ini.document import Block
from editor.ini.hash_order import LINE_LIMIT
from editor.ini.lines import BLANKS, assignments
from editor.mod.parts import Part

CONFLICT = Check("merge-conflict", Severity.ERROR, "Git's conflict markers are still in the file.")
NO_EQUALS = Check("line-without-equals", Severity.WARNING, "A line is no header, assignment or comment.")
ABOVE_SECTIONS = Check("key-above-sections", Severity.WARNING, "A key stands above the first header.")
UNCLOSED = Check("unclosed-header", Severity.ERROR, "A header lacks its `]`, so its keys join the section above.")
COMMENTED_HEADER = Check("commented-header", Severity.WARNING, "A header is commented out, but its keys are not.")
ODD_HEADER = Check("odd-header", Severity.WARNING, "Spaces or a comment inside the brackets are part of the name.")
AFTER_HEADER = Check("text-after-header", Severity.WARNING, "A key or `:[Parent]` follows a header, and is dropped.")
FALSE_COMMENT = Check("false-comment", Severity.WARNING, "`//` and `#` do not start a comment.")
INDENTED_KEY = Check("indented-key", Severity.WARNING, "An indent longer than the key keeps the space before `=`.")
LOOK_ALIKE = Check("look-alike-character", Severity.WARNING, "A no-break space, a typeset minus or the like.")
CONTROL = Check("control-character", Severity.WARNING, "A NUL hides the rest of a line, or a lone CR joins two.")
CUT_QUOTE = Check("semicolon-in-quotes", Severity.WARNING, "Quotes do not stop `;` from starting a comment.")
LONG_LINE = Check("line-too-long", Severity.WARNING, "A line is cut at 511 bytes.", needs=has_original_parser)

_PLAIN_PAIR = r"[A-Za-z0-9_$+.]{1,60}+[ \t]{0,9}+=[\t !#-.0-:<-~]{0,440}+"  # Ranges match faster than \w.
# The first ending is a special case of the second. It stands apart because most lines have it, and it is quicker.
_ODD_LINE = re.compile(rf"\n(?!(?:{_PLAIN_PAIR}|[ \t]*+)(?:\r?\n|(?:;(?![ \t]*\[)[^\r\n\0]*+)?\r?(?:\n|\Z)))")
_PLAIN_HEADER = re.compile(r"\[[\w$#.-]+\][ \t]*(?:;[^\r\n\0]*)?\r?\n", re.ASCII)
_COMMENTED_HEADER = re.compile(r"\s*(?:;|//)\s*(\[[^\]\s]+\])\s*(?:;|$)")
_WORD_AND_VALUE = re.compile(
    r"^([\x01-\x20]*(?:[A-Za-z]\w*|[0-9]+(?=-[A-Za-z])))(?:\s*:\s*|\s+|-)(?=[^\s;]+\s*(?:;|$))"
)
# Git's other marker, =======, is also a common ruled line. So is a title with arrows on both sides.
_CONFLICT_MARKER = re.compile(r"^(?:<{7}|\|{7}|>{7}) (?!.*[<|>]{3})\S", re.MULTILINE)
_FALSE_COMMENT = re.compile(r"^\s*#|(?<!:)//")
_LOOK_ALIKES = str.maketrans(
    "\u00a0\u2007\u2009\u202f\u3000−–—＝；，．％［］АВЕКМНОРСТХаеорсух",
    "     ---=;,.%[]ABEKMHOPCTXaeopcyx",
    "\u200b\u200c\u200d\u200e\u2060\ufeff\u00ad",
)
_CAPTIONS = ("Name", "Description")
# A map's base64, where // is data.
_PACKED = ("IsoMapPack5", "OverlayPack", "OverlayDataPack", "PreviewPack", "Digest")


def check_block(context: Context, part: Part, block: Block) -> Iterator[Finding]:
    text, packed = block.text, block.name in _PACKED
    if block.name is not None and not packed and not _PLAIN_HEADER.match(text):
        yield from _check_header(part, block)
    if block.name is not None and not (_CONFLICT_MARKER if packed else _ODD_LINE).search(text):
        return
    rows = text.split("\n")
    for offset, row in enumerate(rows):
        is_header = block.name is not None and not offset
        if not is_header and (block.name is None or _ODD_LINE.match("\n" + row)):
            spot = Spot(part.file.name, block, offset)
            if _CONFLICT_MARKER.match(row):
                yield _conflict(part, spot, row)
            elif not packed and (found := _odd_character(part, spot, row) or _odd_row(context, part, spot, rows)):
                yield found


def has_look_alike(text: str) -> bool:
    """Whether every character outside ASCII only imitates one inside it, unlike text in another script."""
    return not text.isascii() and text.translate(_LOOK_ALIKES).partition(";")[0].isascii()


def _conflict(part: Part, spot: Spot, row: str) -> Finding:
    marker = shortened(part.document.decode(row).rstrip())
    message = f'"{marker}" marks a merge that Git could not finish, so the game reads both versions.'
    return CONFLICT.in_text(spot, message + " Keep one, and delete the markers.")


def _check_header(part: Part, block: Block) -> Iterator[Finding]:
    spot, name = Spot(part.file.name, block), block.name or ""
    row = block.text.partition("\n")[0]
    meant, rest = name.partition(";")[0].strip(BLANKS), row.partition("]")[2].partition(";")[0].strip(BLANKS)
    if found := _odd_character(part, spot, row):
        yield found
    elif meant and meant != name and (";" in name or not part.syntax.trims_names):
        message = f'The game names this section "{shortened(name)}", spaces and all, so it is not [{meant}].'
        yield ODD_HEADER.in_text(spot, message, change_row(f"Change to [{meant}]", spot, _tidy_header))
    elif "=" in rest:
        message = f"The game drops whatever follows a header on its line, here {shortened(rest)}."
        yield AFTER_HEADER.in_text(spot, message, change_row("Move it to the next line", spot, _break_after_header))
    elif rest.startswith(":[") and not part.syntax.colon_parents:
        yield AFTER_HEADER.in_text(spot, f"The game drops {shortened(rest)} after a header, and copies no section.")


def _tidy_header(row: str) -> str:
    inside, _, rest = row.partition("[")[2].partition("]")
    name, semicolon, comment = inside.partition(";")
    return f"[{name.strip(BLANKS)}]" + (f" ;{comment}]" if semicolon else "") + rest


def _break_after_header(row: str) -> str:
    header, _, rest = row.partition("]")
    return header + ("]\r\n" if row.endswith("\r\n") else "]\n") + rest.lstrip(" \t")


def _odd_character(part: Part, spot: Spot, row: str) -> Finding | None:
    if row.partition(";")[0].partition("\0")[2].strip("\0" + BLANKS):
        message = "A NUL character hides the rest of this line from the game."
        return CONTROL.in_text(spot, message, change_row("Remove the NUL", spot, lambda row: row.replace("\0", "")))
    if "=" in row.strip(BLANKS).partition("\r")[2].partition(";")[0]:
        message = "A lone CR does not end a line, so the game reads this line and the next as one."
        return CONTROL.in_text(spot, message, change_row("Break the line there", spot, _break_at_returns))
    raw = row.partition(";")[0]
    code = part.document.decode(raw)
    key, equals, _ = code.partition("=")
    if equals and key.strip().endswith(_CAPTIONS):
        raw, code = raw.partition("=")[0], key
    plain = code.translate(_LOOK_ALIKES)
    if not has_look_alike(code) or not (equals or re.match(r"\s*\[|[^;]*=", plain)):
        return None
    odd = next(character for character in code if not character.isascii())
    imitated = odd.translate(_LOOK_ALIKES)
    looks = {"": "nothing", " ": "a space"}.get(imitated, f'"{imitated}"')
    message = f"This line holds U+{ord(odd):04X}, which only looks like {looks}."
    message += " The game takes it for part of the name or the value."
    fix = change_row("Use plain characters", spot, lambda row: part.document.encode(plain) + row[len(raw) :])
    return LOOK_ALIKE.in_text(spot, message, fix, key=key.strip(BLANKS) if equals else None)


def _break_at_returns(row: str) -> str:
    return re.sub(r"(?<!\r)\r++(?!\n)", lambda returns: "\r\n" * len(returns[0]), row)


def _odd_row(context: Context, part: Part, spot: Spot, rows: list[str]) -> Finding | None:
    row = rows[spot.offset].partition("\0")[0].replace("\r", "")
    code, section = row.partition(";")[0].strip(BLANKS), spot.block.name if spot.block else None
    if header := _COMMENTED_HEADER.match(row):
        below = "".join(rows[spot.offset + 1 : spot.offset + 2]).partition(";")[0]
        message = f"{header[1]} is commented out but the keys below it are not, so they join [{section}]."
        return COMMENTED_HEADER.in_text(spot, message) if section and "=" in below and "//" not in below else None
    if code.startswith("["):
        fate = f"join [{section}]" if section else "are dropped"
        message = f"{shortened(code)} lacks its ], so it is no header and the keys below it {fate}."
        return UNCLOSED.in_text(spot, message, change_row("Add the ]", spot, _close_header))
    assignment = next(iter(assignments(["", row])), None)
    if assignment is None:
        return _no_assignment(part, spot, code) if code and section else None
    if section is None:
        return ABOVE_SECTIONS.in_text(spot, "This key stands above the first header, so the game drops it.")
    return _odd_assignment(context, part, spot, row, assignment[1], assignment[2])


def _close_header(row: str) -> str:
    end = len(row.partition(";")[0].rstrip(BLANKS))
    return row[:end] + "]" + row[end:]


def _no_assignment(part: Part, spot: Spot, code: str) -> Finding:
    """Prose and ruled lines do no harm. A word with a value, or one word alone, was probably meant to count."""
    message = f'"{shortened(part.document.decode(code))}" is not of the form Key=Value, so the game skips the line.'
    if _WORD_AND_VALUE.match(code):
        fix = change_row("Put in the =", spot, lambda row: _WORD_AND_VALUE.sub(r"\1=", row, count=1))
        return NO_EQUALS.in_text(spot, message, fix)
    severity = None if code.isascii() and code.isalnum() else Severity.NOTE
    return NO_EQUALS.in_text(spot, message, comment_out(spot), severity)


def _odd_assignment(context: Context, part: Part, spot: Spot, row: str, key: str, value: str) -> Finding | None:
    code, name = row.partition(";")[0], part.document.decode(key)
    if false := _FALSE_COMMENT.search(code):
        return _false_comment(context, spot, name, false)
    if key != key.rstrip(BLANKS):
        message = f"With this indent the space before the = is kept. The game looks for {name.rstrip()}, not {name!r}."
        fix = change_row("Remove the space", spot, lambda row: re.sub(r"(?<!\s)\s+=", "=", row, count=1))
        return INDENTED_KEY.in_text(spot, message, fix, key=name.rstrip(BLANKS))
    if value.count('"') == 1 and '"' in row.partition(";")[2]:
        message = f"A ; starts a comment even inside quotes, so {name} is {shortened(part.document.decode(value))}."
        return CUT_QUOTE.in_text(spot, message, key=name)
    if len(code.rstrip(BLANKS)) > LINE_LIMIT and (check := LONG_LINE.under(context.mod.profile)):
        message = f"The end of {name} is lost, as {check.game} reads only the first {LINE_LIMIT} bytes of a line."
        return check.in_text(spot, message, key=name)
    return None


def _false_comment(context: Context, spot: Spot, key: str, false: re.Match[str]) -> Finding:
    mark, start = false[0].strip(), false.start()
    fix = change_row("Use ; instead", spot, lambda row: row[:start] + row[start:].replace(mark, ";", 1))
    if not key.startswith(mark):
        message = f"Only ; starts a comment. The game takes {mark} and what follows for part of {key}."
        return FALSE_COMMENT.in_text(spot, message, fix, key=key)
    if spot.block and spot.block.name in context.mod.profile.listed_kinds:
        return FALSE_COMMENT.in_text(spot, f"Only ; starts a comment. Despite {mark} this entry still counts.", fix)
    message = f"Only ; starts a comment. The game keeps {shortened(key)} as a key, though nothing asks for it."
    return FALSE_COMMENT.in_text(spot, message, fix, Severity.NOTE)
