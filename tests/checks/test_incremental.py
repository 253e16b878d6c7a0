import gc
import random
import weakref

from editor.checks import incremental as review_module
from editor.checks.incremental import IncrementalChecker, same_problems
from editor.checks.run import find_problems
from editor.folders import SAMPLE_MOD
from editor.mod.editing import set_value
from editor.mod.history import Edit
from editor.mod.type_index import ObjectId
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod

WHEEL = ObjectId(Kind.VOXEL_ANIM, "WHEEL")


def reviewed():
    mod = open_mod(SAMPLE_MOD)
    review = IncrementalChecker(mod)
    review.work()
    return mod, review


def edit(review, mod, object_id, key, text):
    edited = set_value(mod, object_id, key, text)
    review.follow(edited, Edit.between(mod, edited).sections)
    return edited


def test_after_any_edits_it_agrees_with_a_fresh_check():
    mod, review = reviewed()
    chance = random.Random(6)
    objects = [obj.id for kind in Kind for obj in mod.objects(kind) if obj.has_section]
    for _ in range(120):
        if (obj := mod.get(chance.choice(objects))) and (keys := obj.written_keys(obj.home)):
            mod = edit(review, mod, obj.id, chance.choice(keys), chance.choice(["0", "-1", "", "yes", "Smoke", "9999"]))
        if chance.random() < 0.4:
            review.work(0)  # Cut short by the next keystroke.
        else:
            review.work()
            assert same_problems(review.problems(), find_problems(mod))


def test_an_edit_to_a_number_checks_only_what_it_can_affect(monkeypatch):
    mod, review = reviewed()
    jobs, run_job = [], review_module.run_job
    monkeypatch.setattr(review_module, "run_job", lambda context, job: jobs.append(job) or run_job(context, job))
    edit(review, mod, WHEEL, "MaxXYVel", "0")
    assert review.check_edited()
    assert review.problems()[0].code == "debris-sideways-speed"
    review.work()
    assert jobs[0] == WHEEL
    assert ObjectId(Kind.WEAPON, "Rifle") not in jobs


def test_a_problem_of_an_old_value_is_gone_before_any_checking():
    mod, review = reviewed()
    mod = edit(review, mod, WHEEL, "MaxXYVel", "0")
    review.work()
    edit(review, mod, WHEEL, "MaxXYVel", "5")
    assert "debris-sideways-speed" not in {problem.code for problem in review.problems()}


def test_kept_results_hold_no_old_mod():
    mod, review = reviewed()
    mod = edit(review, mod, WHEEL, "MaxXYVel", "0")
    review.work()
    old = weakref.ref(mod)
    mod = edit(review, mod, ObjectId(Kind.WEAPON, "Rifle"), "ROF", "7")
    review.work()
    gc.collect()
    assert old() is None
    assert review.problems()[0].fix
