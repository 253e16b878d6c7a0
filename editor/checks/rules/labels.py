"""Labels that the string tables lack, and tables that cannot be used."""

from collections.abc import Iterator

from editor.checks.context import Context
from editor.checks.finding import Check, Entry, Finding, Spot, shortened
from editor.checks.fixes import set_to
from editor.checks.problem import Fix, Severity
from editor.games.art import art_settings
from editor.games.profile import Profile
from editor.mod.strings import strings_of
from editor.schema.values import NO_TYPE, cut


def _has_tables(profile: Profile) -> bool:
    return bool(art_settings(profile).string_table)


MISSING_LABEL = Check(
    "missing-label", Severity.WARNING, "No string table has a label, such as that of `UIName`.", needs=_has_tables
)
BAD_TABLE = Check(
    "bad-string-table", Severity.WARNING, "A CSF file is damaged, or is in another language.", needs=_has_tables
)


def check_tables(context: Context) -> Iterator[Finding]:
    for fault in strings_of(context.mod).faults:
        yield BAD_TABLE.in_text(Spot(context.mod.layers[0].main.name), fault)


def check_label(context: Context, entry: Entry) -> Iterator[Finding]:
    strings = strings_of(context.mod)
    label = entry.obj[entry.key] if strings.complete and entry.wins else None
    if label and label.lower() not in NO_TYPE and strings.text(label) is None:
        message = f"No string table has the label {shortened(label)}, so players see MISSING in place of its text."
        yield MISSING_LABEL.at(entry, message, _name_as_text(entry))


def _name_as_text(entry: Entry) -> Fix | None:
    """Where UIName can hold the text itself, the object's Name goes there, or its ID if that is too long."""
    obj, key = entry.obj, entry.key
    prefix = art_settings(obj.mod.profile).literal_prefix
    if not prefix or key.name != "UIName":
        return None
    fits = obj.title and cut(prefix + obj.title, key.limit, "utf-8") == prefix + obj.title
    return set_to(obj, key.name, prefix + (obj.title if fits else obj.name))
