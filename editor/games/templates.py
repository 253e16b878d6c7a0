"""What a new object starts with. `resources/games/ts/templates.toml` explains each field."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from editor.schema.kinds import Kind


class Template(NamedTuple):
    kind: Kind
    label: str
    keys: tuple[str, ...]
    art: tuple[str, ...]
    children: Mapping[str, tuple[str, "Template"]]
    entry: tuple[str, ...]  # For a type that is only a key of a list: that list, and the key's value.


def read_templates(tables: Mapping[str, Any]) -> tuple[Template, ...]:
    """The templates that New offers, in the order of their kinds."""

    def template(name: str) -> Template:
        table = tables[name]
        kind = Kind(table.get("kind", name))
        return Template(
            kind,
            table.get("label", kind.label.capitalize()),
            tuple(table.get("keys", "").split()),
            tuple(table.get("art", "").split()),
            {key: (ending, template(child)) for key, (ending, child) in table.get("children", {}).items()},
            table.get("entry", ()),
        )

    offered = (template(name) for name, table in tables.items() if table.get("offered", True))
    return tuple(sorted(offered, key=lambda each: list(Kind).index(each.kind)))
