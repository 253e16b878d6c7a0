"""Whether a key has any effect on an object, by the catalogue's `when` column."""

import operator
import re
from functools import cache

from editor.mod.model import GameObject
from editor.schema.key_set import KeySet
from editor.schema.keys import NO_EFFECT, Key

TERM = re.compile(r"(not )?(?:(\w+)\.)?(\w+)(?:(!=|<=|>=|=|>|<)(.+))?")
_COMPARISONS = {
    "=": operator.eq,
    "!=": operator.ne,
    ">": operator.gt,
    "<": operator.lt,
    "<=": operator.le,
    ">=": operator.ge,
}
_WORDING = {"=": "is", "!=": "is not", ">": "is above", "<": "is below", "<=": "is at most", ">=": "is at least"}


def applies(obj: GameObject, key: Key) -> bool:
    return not key.when or any(all(_holds(obj, term) for term in terms) for terms in terms_of(key))


def why_idle(obj: GameObject, key: Key) -> str | None:
    """A sentence that says why the key has no effect here. None if it has."""
    if key.group == NO_EFFECT:
        return "No effect: the game reads this key and never uses it."
    if not key.is_known and key.name in obj.mod.catalogue.unread_keys:
        return "No effect: the game does not read this key here."
    if applies(obj, key):
        return None
    needs = ", or ".join(" and ".join(_in_words(obj, term) for term in terms) for terms in terms_of(key))
    return f"No effect unless {needs}."


@cache
def terms_of(key: Key) -> list[list[re.Match[str]]]:
    """Alternatives, each a list of terms that must all hold."""
    alternatives = [alternative.split(" and ") for alternative in key.when.split(" or ")]
    return [[match for term in terms if (match := TERM.fullmatch(term))] for terms in alternatives]


def parts_of(term: re.Match[str], keys: KeySet) -> tuple[str, ...]:
    """A dot leads through a reference to another object's key, unless it is part of a key's own name."""
    negated, through, name, comparison, wanted = term.groups("")
    if through and f"{through}.{name}" in keys:
        through, name = "", f"{through}.{name}"
    return negated, through, name, comparison, wanted


def _holds(obj: GameObject, term: re.Match[str]) -> bool:
    negated, through, name, comparison, wanted = parts_of(term, obj.keys)
    subject = obj.follow(through) if through else obj
    if subject is None:
        return True
    value = subject[name]
    if value is None and subject.key(name).default == "?":
        return True
    if not comparison:
        return bool(value) != bool(negated)
    if isinstance(value, int | float):
        return bool(_COMPARISONS[comparison](value, float(wanted)))
    return (value in wanted.split("|")) == (comparison == "=")


def _in_words(obj: GameObject, term: re.Match[str]) -> str:
    negated, through, name, comparison, wanted = parts_of(term, obj.keys)
    subject = f"the {through.lower()}'s {name}" if through else name
    if (comparison, wanted) == ("!=", "0"):
        return f"{subject} is other than 0"
    if comparison:
        return f"{subject} {_WORDING[comparison]} {wanted.replace('|', ' or ')}"
    if through or isinstance(obj[name], bool):
        return f"{subject} is {'off' if negated else 'on'}"
    return f"{subject} is {'not set' if negated else 'set'}"
