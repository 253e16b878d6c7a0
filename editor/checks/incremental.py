"""The problems of a mod that is being edited: checked a little at a time, and only where an edit can have mattered."""

import time
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from editor.checks.context import Context
from editor.checks.finding import Finding, Spot
from editor.checks.problem import Fix, Problem
from editor.checks.registry import NOT_IN_USE, Job, Text, all_jobs, run_job
from editor.errors import Refusal
from editor.mod.model import Mod
from editor.mod.type_index import ObjectId
from editor.schema.kinds import TECHNOS, Kind

_MOST_CHECKED_AT_ONCE = 30
_MOST_FOUND_AT_ONCE = 200
_READ_BY_ALL = (Kind.SETTINGS, Kind.LIST)


class _Kept(NamedTuple):
    """It holds no mod, so that the results which an edit leaves alone keep no old one in memory."""

    problem: Problem
    spot: Spot


class IncrementalChecker:
    def __init__(self, mod: Mod) -> None:
        self._context = Context(mod)
        self._kept: dict[Job, list[_Kept]] = {}
        self._waiting: dict[Job, None] = {}
        self._begun: dict[Job, tuple[Iterator[Finding], list[_Kept]]] = {}  # Waiting jobs that are partly done.
        self._edited: set[str] = set()
        self._start_over = True

    def follow(self, mod: Mod, sections: Collection[str]) -> None:
        """Take note of an edit to these sections. This does no checking, so it costs a keystroke nothing."""
        old = self._context.mod
        alike = mod.structure is old.structure and _factories(mod, sections) == _factories(old, sections)
        self._context = Context(mod, self._context if alike else None)
        self._begun.clear()
        self._edited.update(sections)
        self._start_over |= not alike or any(layer.inherits for layer in (*mod.layers, mod.art))

    def check_edited(self) -> bool:
        """Check the edited sections and the objects that read them. True if their problems changed."""
        context, edited = self._context, self._edited
        self._edited = set()
        readers = [
            reader for name in edited for art in (False, True) for reader in context.readers.get((art, name), ())
        ]
        texts = [Text(file, name) for file in context.parts for name in edited]
        self._start_over |= any(reader.kind in _READ_BY_ALL for reader in readers)
        # A check may put its finding on another object's line, which it then must find again.
        guests = [job for job, kept in self._kept.items() if any(item.problem.section in edited for item in kept)]
        urgent = list(dict.fromkeys([*readers, *texts, *guests]))
        later = [None, *(Text(file, None) for file in context.parts), *urgent[_MOST_CHECKED_AT_ONCE:]]
        self._waiting |= dict.fromkeys([*later, *self._users(readers)])
        return sum(map(self._run, urgent[:_MOST_CHECKED_AT_ONCE])) > 0

    def work(self, seconds: float = float("inf")) -> bool:
        """Go on checking for about this long. True when every result is up to date."""
        deadline = time.perf_counter() + seconds
        if self._edited:
            self.check_edited()
        if self._start_over:
            self._start_over = False
            self._waiting = dict.fromkeys(reversed(all_jobs(self._context)))
            self._kept = {job: kept for job, kept in self._kept.items() if job in self._waiting}
        while self._waiting and time.perf_counter() < deadline:
            self._run(self._waiting.popitem()[0])
        return not self._waiting

    def problems(self) -> list[Problem]:
        """The worst first, then by file and line. A result whose text has changed since is left out."""
        mod = self._context.mod
        order = {name: place for place, name in enumerate(mod.files)}
        found = [
            problem if line == problem.line else problem._replace(line=line)
            for kept in self._kept.values()
            for problem, spot in kept
            if (line := self._context.line_of(spot))
        ]
        found.sort(
            key=lambda one: (one.severity.rank, order[one.file], one.line, one.code, one.message, one.object or ())
        )
        # Objects that share a section find the same faults in it.
        unique: dict[tuple[object, ...], Problem] = {}
        for problem in found:
            unique.setdefault((problem.file, problem.line, problem.message.removesuffix(NOT_IN_USE)), problem)
        return list(unique.values())

    def _run(self, job: Job) -> bool:
        """True if the job's problems changed. One that finds very many stops, and waits to go on."""
        findings, new = self._begun.pop(job) if job in self._begun else (run_job(self._context, job), [])
        found = list(islice(findings, _MOST_FOUND_AT_ONCE))
        if not (found or new):
            return bool(self._kept.pop(job, ()))
        new += [_Kept(self._problem(job, finding), finding.spot) for finding in found]
        if len(found) == _MOST_FOUND_AT_ONCE:
            self._begun[job], self._waiting[job] = (findings, new), None
            return False
        old = self._kept.pop(job, ())
        self._kept[job] = new
        return not same_problems([item.problem for item in old], [item.problem for item in new])

    def _problem(self, job: Job, finding: Finding) -> Problem:
        check, severity, message, spot, key, object_id, fix = finding
        section = spot.block.name if spot.block else None
        object_id = object_id or next(iter(self._context.readers_in(spot.file, section)), None)
        fix = fix and Fix(fix.label, partial(_fix_afresh, job, _identity(finding), message))
        line = self._context.line_of(spot) or 1
        return Problem(severity, check.code, message, spot.file, line, section, key, object_id, fix)

    def _users(self, edited: Iterable[ObjectId]) -> list[ObjectId]:
        """Whatever refers to these, at any remove. No check looks at the values of a unit that is referred to."""
        mentions, found = self._context.mod.type_index.mentions, list(edited)
        seen = set(found)
        for used in found:
            for mention in () if used.kind in TECHNOS else mentions.get(used.name.lower(), ()):
                if mention.user not in seen:
                    seen.add(mention.user)
                    found.append(mention.user)
        return found


def same_problems(old: Collection[Problem], new: Collection[Problem]) -> bool:
    """Fixes are functions, which never compare equal, so they count by their label."""
    return len(old) == len(new) and all(
        one is other or (one[:-1] == other[:-1] and (one.fix and one.fix.label) == (other.fix and other.fix.label))
        for one, other in zip(old, new, strict=True)
    )


def _factories(mod: Mod, sections: Collection[str]) -> list[str | None]:
    return [layer.section(name).get("Factory") for name in sections for layer in mod.layers]


def _identity(finding: Finding) -> tuple[object, ...]:
    spot = finding.spot
    return finding.check.code, spot.file, spot.block and spot.block.name, finding.key, finding.fix and finding.fix.label


def _fix_afresh(job: Job, identity: tuple[object, ...], message: str, mod: Mod) -> Mod:
    """Other edits may have come between, so the problem is found again in the mod as it is now."""
    alike = [finding for finding in run_job(Context(mod), job) if _identity(finding) == identity]
    for finding in alike:
        if finding.fix and finding.message.removesuffix(NOT_IN_USE) == message.removesuffix(NOT_IN_USE):
            return finding.fix.apply(mod)
    raise Refusal("That problem has changed or gone since it was found.")
