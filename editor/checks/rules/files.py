"""Whole files: how each begins and ends, what it includes, and what lies beside it."""

from collections.abc import Iterator
from functools import cache

from editor.checks.context import Context
from editor.checks.finding import Check, Finding, Spot, shortened, spot_in
from editor.checks.fixes import change_row
from editor.checks.problem import Fix, Severity
from editor.games.file_roles import AI_ROLES, INCLUDE_SECTIONS, Role
from editor.games.profile import has_original_parser
from editor.games.quirks import Quirk
from editor.ini import digest
from editor.ini.editing import line_end
from editor.ini.sections import lines_read, read_section
from editor.mod.ai_texts import ai_layers
from editor.mod.includes import IncludeFault
from editor.mod.model import Mod
from editor.mod.parts import Part
from editor.storage.game_folder import listing

BOM = Check("byte-order-mark", Severity.ERROR, "A byte order mark hides a header.", needs=has_original_parser)
LAST_LINE = Check(
    "unended-last-line", Severity.WARNING, "A last line with no line end is lost.", needs=has_original_parser
)
DIGEST = Check(
    "wrong-digest", Severity.CRASH, "LANGRULE.INI lacks its right `[Digest]`.", needs=Quirk.SIGNED_LANGUAGE_FILE
)
SECOND_RULES = Check(
    "second-rules-file",
    Severity.WARNING,
    "A second `RULE*.INI` makes the game ask which to load.",
    needs=Quirk.ASKS_WHICH_RULES,
)
UNREAD_FILE = Check("unread-file", Severity.WARNING, "MPLAYER.INI is not read.", needs=lambda game: game.unread_files)
ARCHIVE = Check("unreadable-archive", Severity.WARNING, "A MIX archive would not mount.")
MISSING_INCLUDE = Check("missing-include", Severity.CRASH, "An included file is missing or unreadable.")
INCLUDE_CYCLE = Check("include-cycle", Severity.CRASH, "Files include each other without end.")
OUTSIDE_INCLUDE = Check("outside-include", Severity.WARNING, "An included file is outside the game folder.")
IGNORED_INCLUDE = Check("ignored-include", Severity.WARNING, "The engine does not read this kind of include list.")


def check_files(context: Context) -> Iterator[Finding]:
    mod = context.mod
    for _, part in context.parts.values():
        if part.file.role not in (Role.ARTFS, Role.SOUND01):  # The game merges these with another routine.
            yield from _check_first_line(mod, part)
            yield from _check_last_line(mod, part)
        yield from _ignored_includes(mod, part)
        if part.file.role is Role.LANGRULE and (check := DIGEST.under(mod.profile)):
            yield from _check_digest(check, part)
    for part in (layer.parts[0] for layer in ai_layers(mod) if layer.main.role in AI_ROLES):
        yield from _check_first_line(mod, part)
        yield from _check_last_line(mod, part)
    yield from _broken_includes(context)
    yield from _second_rules(mod)
    yield from _unread_layers(mod)
    for fault in mod.archives.faults:
        yield ARCHIVE.in_text(Spot(mod.layers[0].main.name), fault)


def _check_first_line(mod: Mod, part: Part) -> Iterator[Finding]:
    check, blocks = BOM.under(mod.profile), part.document.blocks
    if check and part.document.bom and not blocks[0].text and len(blocks) > 1 and blocks[1].values:
        spot, end = Spot(part.file.name, blocks[1]), line_end(part.document, 1)
        message = f"The file begins with a byte order mark, so {check.game} loses [{blocks[1].name}] and its keys."
        yield check.in_text(spot, message, change_row("Put a line above it", spot, lambda row: f";{end}{row}"))


def _check_last_line(mod: Mod, part: Part) -> Iterator[Finding]:
    check, block = LAST_LINE.under(mod.profile), part.document.blocks[-1]
    if check is None or block.text.endswith("\n"):
        return
    last = block.text.count("\n")
    spot, end = Spot(part.file.name, block, last), line_end(part.document, len(part.document.blocks) - 1, last)
    fix = change_row("End the line", spot, lambda row: row.removesuffix("\r") + end)
    for offset, key, value in block.assignments():
        if offset == last and value:
            message = f"The last line has no line end, so {check.game} drops {shortened(f'{key}={value}')}."
            yield check.in_text(spot, message, fix, key=key)


def _unread_layers(mod: Mod) -> Iterator[Finding]:
    engines = (mod.profile, *mod.profile.alternatives)
    for file in mod.files.values():
        if (check := UNREAD_FILE.under(mod.profile)) and any(file.role in engine.unread_files for engine in engines):
            yield check.in_text(Spot(file.name), f"{file.name} has no effect, as {check.game} does not read it.")


def _check_digest(check: Check, part: Part) -> Iterator[Finding]:
    document, file = part.document, part.file.name
    if read_section(document, digest.SECTION).get("1") != digest.digest_of(document):
        line = lines_read(document, digest.SECTION).get("1")
        fix = Fix("Work out the digest", lambda mod: mod.edited({file: digest.with_digest(document)}))
        message = f"{file} has {'a wrong' if line else 'no'} [Digest], so {check.game} fails to start."
        yield check.in_text(spot_in(part, line) if line else Spot(file), message, fix)


def _ignored_includes(mod: Mod, part: Part) -> Iterator[Finding]:
    document = part.document
    for name in INCLUDE_SECTIONS:
        if name not in (*mod.profile.includes, *mod.profile.fills_from) and read_section(document, name):
            message = f"The game does not read [{name}], so the files listed here are not loaded."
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
    check, rules = SECOND_RULES.under(mod.profile), mod.layers[0].main
    if check is None or rules.path.name.lower() != "rules.ini" or rules.is_missing:
        return
    own = {file.path for file in mod.files.values() if file.role not in (Role.INCLUDED, Role.OTHER)}
    for name, path in sorted(listing(rules.path.parent).items()):
        if name.startswith("rule") and name.endswith(".ini") and path not in own:
            message = f"{path.name} is beside {rules.path.name}, so {check.game} asks which to load. Rename or move it."
            yield check.in_text(Spot(rules.name), message)
