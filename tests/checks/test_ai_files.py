from editor.checks.incremental import IncrementalChecker, same_problems
from editor.checks.problem import Severity
from editor.checks.run import find_problems
from editor.ini.editing import set_value
from editor.mod.history import Edit
from editor.storage.opening import open_mod
from tests.mods import mod_from_text


def test_the_problems_follow_edits_to_the_ai_file_and_to_what_it_names(sample):
    mod = open_mod(sample)
    checker = IncrementalChecker(mod)
    checker.work()
    for file, section, key, text, codes in [
        ("ai.ini", "RaidForce", "0", "2,BUGGY", ["ai-unknown-type"]),
        ("ai.ini", "RaidForce", "Group", "1", ["ai-unknown-type"]),
        ("rules.ini", "VehicleTypes", "9", "BUGGY", []),
        ("ai.ini", "RaidTeam", "Script", "<none>", ["ai-bare-team"]),
    ]:
        before, mod = mod, mod.edited({file: set_value(mod.documents[file], section, key, text)})
        checker.follow(mod, Edit.between(before, mod).sections)
        checker.work()
        assert [problem.code for problem in checker.problems() if problem.file == "ai.ini"] == codes
        assert same_problems(checker.problems(), find_problems(mod))


def test_the_first_and_last_lines_of_the_ai_file_can_be_lost(sample):
    (sample / "ai.ini").write_bytes(b"\xef\xbb\xbf[TaskForces]\r\n0=Raid\r\n[Raid]\r\n0=2,RAIDER")
    mod = open_mod(sample, "retail")
    problems = [problem for problem in find_problems(mod) if problem.file == "ai.ini"]
    assert [(problem.code, problem.line) for problem in problems] == [("byte-order-mark", 1), ("unended-last-line", 4)]
    checker = IncrementalChecker(mod)
    checker.work()
    for problem in problems:
        before, mod = mod, problem.fix.apply(mod)
        checker.follow(mod, Edit.between(before, mod).sections)
    checker.work()
    assert [problem for problem in checker.problems() if problem.file == "ai.ini"] == []


def test_what_only_a_trigger_fires_is_in_use():
    def crashes(map_text):
        mod = mod_from_text("[Weapons]\n0=Gun\n[Gun]\nDamage=5\n", engine="vinifera", map=map_text)
        return any(problem.severity is Severity.CRASH for problem in find_problems(mod))

    assert (crashes(""), crashes("[Actions]\nA=1,42,0,0,0,0,0,0,A\n")) == (False, True)
