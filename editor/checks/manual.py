"""The table of codes in the manual. `python -m editor.checks.manual` writes it into docs/checks.md."""

from pathlib import Path

from editor.checks.finding import Check
from editor.checks.registry import FAMILIES
from editor.games.detection import release_profiles

HEADING = "## Codes\n"


def all_checks() -> dict[str, list[Check]]:
    """Every check, by the title of its family."""
    return {
        title: [value for value in vars(family).values() if isinstance(value, Check)]
        for family, title in FAMILIES.items()
    }


def with_tables(page: str) -> str:
    text = page.partition(HEADING)[0] + HEADING
    for title, checks in all_checks().items():
        text += f"\n### {title}\n\n| Code | Usually | When | Only under |\n|---|---|---|---|\n"
        text += "".join(
            f"| `{check.code}` | {check.severity} | {check.summary} | {_engines(check)} |\n" for check in checks
        )
    return text


def _engines(check: Check) -> str:
    holds: dict[str, set[bool]] = {}
    for profile in release_profiles() if check.needs else ():
        holds.setdefault(profile.label, set()).add(check.under(profile) is not None)
    return ", ".join(label + " (some releases)" * (False in found) for label, found in holds.items() if True in found)


if __name__ == "__main__":
    path = Path("docs/checks.md")
    path.write_text(with_tables(path.read_text("utf-8")), "utf-8", newline="\n")
