import threading
import time

import pytest

from editor.errors import Refusal
from editor.ui.tasks import HEAD_START_MS, pause_jobs, wait_for, wait_for_job
from tests.ui.driving import click, in_next_dialog


def test_quick_work_gives_its_result_or_its_refusal(window):
    def refuse():
        raise Refusal("no")

    assert wait_for(window, "Working…", lambda: 7) == 7
    with pytest.raises(Refusal):
        wait_for(window, "Working…", refuse)


def test_long_work_shows_progress_until_it_ends(window):
    gate = threading.Event()
    shown = in_next_dialog(lambda dialog: gate.set() or dialog.labelText())
    assert (wait_for(window, "Working…", lambda: gate.wait(30)), shown) == (True, ["Working…"])


def test_long_work_can_be_cancelled(window):
    gate = threading.Event()
    in_next_dialog(lambda dialog: click(dialog, "Cancel"))
    assert wait_for(window, "Working…", lambda: gate.wait(30)) is None
    gate.set()


def test_a_paused_job_waits_at_its_checkpoint_and_then_goes_on(window):
    def job(checkpoint):
        checkpoint()
        return time.monotonic()

    paused_at = time.monotonic()
    pause_jobs()
    assert wait_for_job(window, "Working…", job) > paused_at + HEAD_START_MS / 2000
