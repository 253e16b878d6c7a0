"""The problems of a mod that is being edited: checked a little at a time, and only where an edit can have mattered."""

import time
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import partial
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from editor.checks.context import Context, Fact
from editor.checks.finding import Finding, Spot
from editor.checks.problem import Fix, Problem
from editor.checks.registry import NOT_IN_USE, Job, all_jobs, run_job
from editor.checks.stale_jobs import StaleJobs
from editor.errors import Refusal
from editor.mod.base_files import without_base_edits
from editor.mod.model import Mod

_MOST_CHECKED_AT_ONCE = 30
_MOST_FOUND_AT_ONCE = 200


class _Result(NamedTuple):
    """A stored finding. It holds no mod, so that a result which outlives an edit keeps no old mod in memory."""

    problem: Problem
    spot: Spot
    order: tuple[object, ...]  # What it is sorted by.
    fault: tuple[str, int, str]  # Objects that share a section find the same faults in it.


class IncrementalChecker:
    def __init__(self, mod: Mod) -> None:
        self._context = Context(mod)
        self._file_order = {name: place for place, name in enumerate(mod.files)}
        self._results: dict[Job, list[_Result]] = {}
        self._finders = defaultdict[str | None, dict[Job, None]](dict)  # The jobs that found something in a section.
        self._listing: list[Problem] | None = None  # The sorted problems, until one changes or a line moves.
        self._edited_files: set[str] = set()  # Those in which a result may no longer have the right line.
        self._waiting: dict[Job, None] = {}
        self._begun: dict[Job, tuple[Iterator[Finding], list[_Result]]] = {}  # Waiting jobs that are partly done.
        self._answers: dict[Fact, dict[Job, object]] = {}  # What each job that asked for a fact was told.
        self._before: Context | None = None  # The context before the edits that `check_edited` has yet to see.
        self._edited: set[str] = set()
        self._stale_jobs = StaleJobs()
        self._start_over, self._facts_may_differ = True, False

    def follow(self, mod: Mod, sections: Collection[str]) -> None:
        """Take note of an edit to these sections. This does no checking, so it costs a keystroke nothing."""
        documents = self._context.mod.documents
        self._edited_files.update(file for file, new in mod.documents.items() if documents.get(file) is not new)
        self._before = self._before or self._context
        self._context = Context(mod, self._context)
        self._begun.clear()
        self._edited.update(sections)

    def check_edited(self) -> bool:
        """Check the edited sections and the objects that read them, and queue the rest. True if problems changed."""
        if self._before is None:
            return False
        sections, direct, indirect, gone = self._stale_jobs.between(self._before, self._context, self._edited)
        if _moves_lines(self._before.mod, self._context.mod):
            self._listing = None
        self._before, self._edited, self._facts_may_differ = None, set(), True
        self._start_over |= indirect is None
        for job in gone:
            self._keep(job, [])
            self._waiting.pop(job, None)
            for answers in self._answers.values():
                answers.pop(job, None)
        # A check may put its finding on another object's line, which it then must find again.
        elsewhere = [job for name in sorted(sections) for job in self._finders.pop(name, ()) if job in self._results]
        urgent = list(dict.fromkeys([*direct, *elsewhere]))
        now = urgent[:_MOST_CHECKED_AT_ONCE]
        self._waiting |= dict.fromkeys([*urgent, *(indirect or ())])
        for job in now:
            del self._waiting[job]
        return sum(map(self._run, now)) > 0

    def work(self, seconds: float = float("inf")) -> bool:
        """Go on checking for about this long. True when every result is up to date."""
        deadline = time.perf_counter() + seconds
        self.check_edited()
        if self._start_over:
            self._waiting = dict.fromkeys(reversed(all_jobs(self._context)))
            self._results = {job: found for job, found in self._results.items() if job in self._waiting}
            self._answers.clear()
            self._listing = None
        for fact, answers in self._answers.items() if self._facts_may_differ else ():
            current = self._context.fact(fact) if answers else None
            for job in [job for job, answer in answers.items() if answer is not current and answer != current]:
                del answers[job]
                self._waiting[job] = None
        self._start_over = self._facts_may_differ = False
        while self._waiting and time.perf_counter() < deadline:
            self._run(self._waiting.popitem()[0])
        return not self._waiting

    def problems(self) -> list[Problem]:
        """The worst first, then by file and line. A result whose text has changed since is left out."""
        if self._before or self._start_over or self._facts_may_differ or self._waiting:
            self._listing = None
            return self._sorted()
        if self._listing is None:
            self._listing = self._sorted()
        return self._listing.copy()

    def _sorted(self) -> list[Problem]:
        line_of, found = self._context.line_of, []
        edited, self._edited_files = self._edited_files, set()
        for kept in self._results.values():
            for place, result in enumerate(kept):
                if result.spot.file in edited and (line := line_of(result.spot)) != result.fault[1]:
                    if line is None:
                        self._edited_files.add(result.spot.file)
                        continue
                    result = kept[place] = self._result(result.problem.at_line(line), result.spot)
                found.append(result)
        unique: dict[tuple[str, int, str], Problem] = {}
        for result in sorted(found, key=attrgetter("order")):
            unique.setdefault(result.fault, result.problem)
        return list(unique.values())

    def _run(self, job: Job) -> bool:
        """True if the job's problems changed. A job that finds very many is paused and queued again."""
        findings, new = self._begun.pop(job) if job in self._begun else (run_job(self._context, job), [])
        self._context.asked.clear()
        found = list(islice(findings, _MOST_FOUND_AT_ONCE))
        for fact in self._context.asked:
            self._answers.setdefault(fact, {})[job] = self._context.fact(fact)
        if not (found or new):
            return job in self._results and self._keep(job, [])
        new += [self._result(self._problem(job, finding), finding.spot) for finding in found]
        if len(found) == _MOST_FOUND_AT_ONCE:
            self._begun[job], self._waiting[job] = (findings, new), None
            return False
        return self._keep(job, new)

    def _keep(self, job: Job, new: list[_Result]) -> bool:
        """Replace a job's results. True if its problems changed."""
        old = self._results.pop(job, ())
        if new:
            self._results[job] = new
        for result in new:
            self._finders[result.problem.section][job] = None
        if same_problems([item.problem for item in old], [item.problem for item in new]):
            return False
        self._listing = None
        return True

    def _result(self, problem: Problem, spot: Spot) -> _Result:
        file, line, message = problem.file, problem.line, problem.message
        order = problem.severity.rank, self._file_order[file], line, problem.code, message, problem.object or ()
        return _Result(problem, spot, order, (file, line, message.replace(NOT_IN_USE, "")))

    def _problem(self, job: Job, finding: Finding) -> Problem:
        check, severity, message, spot, key, object_id, fix = finding
        section = spot.block.name if spot.block else None
        object_id = object_id or next(iter(self._context.readers_in(spot.file, section)), None)
        fix = fix and Fix(fix.label, partial(_fix_afresh, job, _identity(finding), message))
        line = self._context.line_of(spot) or 1
        return Problem(severity, check.code, message, spot.file, line, section, key, object_id, fix)


def same_problems(old: Collection[Problem], new: Collection[Problem]) -> bool:
    """Fixes are functions, which never compare equal, so they count by their label."""
    return len(old) == len(new) and all(
        one is other or (one[:-1] == other[:-1] and (one.fix and one.fix.label) == (other.fix and other.fix.label))
        for one, other in zip(old, new, strict=True)
    )


def _moves_lines(old: Mod, new: Mod) -> bool:
    pairs = ((old.documents[file], after) for file, after in new.documents.items())
    return any(before is not after and before.first_lines != after.first_lines for before, after in pairs)


def _identity(finding: Finding) -> tuple[object, ...]:
    spot = finding.spot
    return finding.check.code, spot.file, spot.block and spot.block.name, finding.key, finding.fix and finding.fix.label


def _fix_afresh(job: Job, identity: tuple[object, ...], message: str, mod: Mod) -> Mod:
    """Other edits may have come between, so the problem is found again in the mod as it is now."""
    alike = [finding for finding in run_job(Context(mod), job) if _identity(finding) == identity]
    for finding in alike:
        if finding.fix and finding.message.replace(NOT_IN_USE, "") == message.replace(NOT_IN_USE, ""):
            return without_base_edits(mod, finding.fix.apply(mod))
    raise Refusal("That problem has changed or gone since it was found.")
