"""Whole files: how each begins and ends, what it includes, and what lies beside it."""

from collections.abc import Iterator
from functools import cache

from editor.checks.context import Context
from editor.checks.finding import Check, Finding, Spot, shortened, spot_in
from editor.checks.fixes import change_row
from editor.checks.problem import Fix, Severity
from editor.games.file_roles import INCLUDE_SECTIONS, Role
from editor.games.quirks import Quirk
from editor.ini import digest
from editor.ini.editing import line_end
from editor.ini.sections import lines_read, read_section
from editor.mod.layers import IncludeFault, Part
from editor.mod.model import Mod
from editor.storage.game_folder import listing

BOM = Check("byte-order-mark", Severity.ERROR, "Retail loses a header that directly follows a byte order mark.")
LAST_LINE = Check("unended-last-line", Severity.WARNING, "Retail drops a last line that has no line end.")
DIGEST = Check("wrong-digest", Severity.CRASH, "The `[Digest]` of LANGRULE.INI is missing or wrong.")
SECOND_RULES = Check("second-rules-file", Severity.WARNING, "Another `RULE*.INI` makes the game ask which to load.")
UNREAD_FILE = Check("unread-file", Severity.WARNING, "Retail and CnCNet do not read MPLAYER.INI.")
ARCHIVE = Check("unreadable-archive", Severity.WARNING, "A MIX archive would not mount.")
MISSING_INCLUDE = Check("missing-include", Severity.CRASH, "An included file is missing or unreadable.")
INCLUDE_CYCLE = Check("include-cycle", Severity.CRASH, "Files include each other without end.")
OUTSIDE_INCLUDE = Check("outside-include", Severity.WARNING, "An included file is outside the game folder.")
IGNORED_INCLUDE = Check("ignored-include", Severity.WARNING, "The engine does not read this kind of include list.")


def check_files(context: Context) -> Iterator[Finding]:
    mod = context.mod
    for _, part in context.parts.values():
        yield from _check_ends(context, part)
        yield from _ignored_includes(mod, part)
        if part.file.role is Role.LANGRULE and mod.profile.has(Quirk.SIGNED_LANGUAGE_FILE):
            yield from _check_digest(part)
    yield from _broken_includes(context)
    yield from _second_rules(mod)
    yield from _unread_layers(mod)
    for fault in mod.archives.faults:
        yield ARCHIVE.in_text(Spot(mod.layers[0].main.name), fault)


def _check_ends(context: Context, part: Part) -> Iterator[Finding]:
    document, file = part.document, part.file.name
    blocks, lost_header = document.blocks, context.on_retail(BOM.severity)
    if lost_header is None or part.file.role in (Role.ARTFS, Role.SOUND01):  # These are merged by another routine.
        return
    if document.bom and not blocks[0].text and len(blocks) > 1 and blocks[1].values:
        spot, end = Spot(file, blocks[1]), line_end(document, 1)
        message = f"The file begins with a byte order mark, so the retail game loses [{blocks[1].name}] and its keys."
        yield BOM.in_text(
            spot, message, change_row("Put a line above it", spot, lambda row: f";{end}{row}"), lost_header
        )
    if not blocks[-1].text.endswith("\n"):
        yield from _check_last_line(part)


def _check_last_line(part: Part) -> Iterator[Finding]:
    block = part.document.blocks[-1]
    last = block.text.count("\n")
    spot, end = Spot(part.file.name, block, last), line_end(part.document, len(part.document.blocks) - 1, last)
    fix = change_row("End the line", spot, lambda row: row.removesuffix("\r") + end)
    for offset, key, value in block.assignments():
        if offset == last and value:
            message = f"The last line has no line end, so the retail game drops {shortened(f'{key}={value}')}."
            yield LAST_LINE.in_text(spot, message, fix, key=key)


def _unread_layers(mod: Mod) -> Iterator[Finding]:
    for file in mod.files.values():
        if any(file.role in profile.unread_files for profile in (mod.profile, *mod.profile.alternatives)):
            yield UNREAD_FILE.in_text(Spot(file.name), f"Only OpenTS and Vinifera read {file.name}.")


def _check_digest(part: Part) -> Iterator[Finding]:
    document, file = part.document, part.file.name
    if read_section(document, digest.SECTION).get("1") != digest.digest_of(document):
        line = lines_read(document, digest.SECTION).get("1")
        fix = Fix("Work out the digest", lambda mod: mod.edited({file: digest.with_digest(document)}))
        message = f"{file} has {'a wrong' if line else 'no'} [Digest], so the game fails to start."
        yield DIGEST.in_text(spot_in(part, line) if line else Spot(file), message, fix)


def _ignored_includes(mod: Mod, part: Part) -> Iterator[Finding]:
    document = part.document
    for name in INCLUDE_SECTIONS:
        if name not in (*mod.profile.includes, *mod.profile.fills_from) and read_section(document, name):
            message = f"{mod.profile.label} does not read [{name}], so the files listed here are not loaded."
            yield IGNORED_INCLUDE.in_text(Spot(part.file.name, document.blocks[document.places[name][0]]), message)


def _broken_includes(context: Context) -> Iterator[Finding]:
    mod, lines_of = context.mod, cache(lines_read)
    for file, section, key, target, fault in mod.broken_includes:
        part = context.parts[file][1]
        spot, message = spot_in(part, lines_of(part.document, section, part.syntax)[key]), shortened(target)
        if fault is IncludeFault.OUTSIDE:
            yield OUTSIDE_INCLUDE.in_text(spot, f"{message} {fault.value}, so Ricochet does not read it.")
        elif fault is IncludeFault.CYCLE:
            yield INCLUDE_CYCLE.in_text(spot, f"{message} {fault.value}, so the game never finishes loading.")
        elif mod.profile.has(Quirk.MISSING_INCLUDE_ENDS_GAME):
            yield MISSING_INCLUDE.in_text(spot, f"{message} {fault.value}, so the game ends as it starts.")
        else:
            message += f" {fault.value}, so whatever it should add is missing."
            yield MISSING_INCLUDE.in_text(spot, message, severity=Severity.ERROR)


def _second_rules(mod: Mod) -> Iterator[Finding]:
    rules = mod.layers[0].main
    if (
        not mod.profile.has(Quirk.ASKS_WHICH_RULES)
        or rules.path.name.lower() != "rules.ini"
        or not (rules.loose or rules.archive)
    ):
        return
    own = {file.path for file in mod.files.values() if file.role is not Role.INCLUDED}
    for name, path in sorted(listing(rules.path.parent).items()):
        if name.startswith("rule") and name.endswith(".ini") and path not in own:
            message = f"{path.name} lies beside {rules.path.name}, so the game asks which to load. Rename or move it."
            yield SECOND_RULES.in_text(Spot(rules.name), message)
