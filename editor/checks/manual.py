"""The table of codes in the manual. `python -m editor.checks.manual` writes it into docs/checks.md."""

from pathlib import Path

from editor.checks.finding import Check
from editor.checks.registry import FAMILIES

HEADING = "## Codes\n"


def all_checks() -> dict[str, list[Check]]:
    """By the title of their family."""
    return {
        title: [value for value in vars(family).values() if isinstance(value, Check)]
        for family, title in FAMILIES.items()
    }


def with_tables(page: str) -> str:
    text = page.partition(HEADING)[0] + HEADING
    for title, checks in all_checks().items():
        text += f"\n### {title}\n\n| Code | Usually | When |\n|---|---|---|\n"
        text += "".join(f"| `{check.code}` | {check.severity} | {check.summary} |\n" for check in checks)
    return text


if __name__ == "__main__":
    path = Path("docs/checks.md")
    path.write_text(with_tables(path.read_text("utf-8")), "utf-8", newline="\n")
