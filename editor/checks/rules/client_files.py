"""What only the CnCNet client reads: `BaseSection` and `BasedOn`."""

from collections.abc import Iterator

from editor.checks.context import Context
from editor.checks.finding import Check, Finding, shortened, spot_in
from editor.checks.problem import Severity
from editor.games.file_roles import CLIENT_INHERITS
from editor.ini.sections import last_lines, lines_read, read_section
from editor.mod.layers import Layer
from editor.mod.parts import Part

IGNORED_BASE_SECTION = Check("ignored-base-section", Severity.WARNING, "`BaseSection` stands outside `INI/Base`.")
MISSING_BASE_FILE = Check("missing-base-file", Severity.ERROR, "The file that `BasedOn` names was not found.")

SYSTEM_SECTION = "INISystem"


def check_section(context: Context, layer: Layer, part: Part, name: str) -> Iterator[Finding]:
    file, document, syntax = part
    values = read_section(document, name, syntax)
    if name == SYSTEM_SECTION and "BasedOn" in values and syntax.empty_clears and not file.based_on:
        message = f"{shortened(values['BasedOn'])} was not found, so {file.name} lacks every value of it."
        yield MISSING_BASE_FILE.in_text(spot_in(part, lines_read(document, name, syntax)["BasedOn"]), message)
    parent = values.get(CLIENT_INHERITS)
    # A file that the client has written keeps the line, and has the parent's keys already.
    if parent and not layer.is_preprocessed and layer.section(parent).keys() - last_lines(document, name):
        message = f"[{name}] inherits nothing from [{shortened(parent)}]."
        message += f" No engine reads {CLIENT_INHERITS}, and the CnCNet client expands it only in INI/Base."
        spot = spot_in(part, lines_read(document, name, syntax)[CLIENT_INHERITS])
        yield IGNORED_BASE_SECTION.in_text(spot, message, key=CLIENT_INHERITS)
