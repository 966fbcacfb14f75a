import os
import subprocess
import sys
from functools import partial

import pytest

from conceptree.core.errors import ConceptreeError
from conceptree_app import threads
from conceptree_app.jobs.child import Child, Stopped
from conceptree_app.settings import ServiceSettings
from tests.service.scripted_worker import hang, process_id, raises, thread_count


def test_a_child_is_kept_between_tasks_and_replaced_when_it_hangs():
    settings = ServiceSettings()
    child = Child(settings, niceness=0)
    try:
        first = child.run(process_id, lambda news: None)
        assert child.run(process_id, lambda news: None) == first != os.getpid()
        settings.stall_seconds = 0.5
        with pytest.raises(ConceptreeError, match="no progress"):
            child.run(hang, lambda news: None)
        settings.stall_seconds = 600
        assert child.run(process_id, lambda news: None) != first
    finally:
        child.stop()
    with pytest.raises(Stopped):
        child.run(process_id, lambda news: None)


def test_a_child_has_every_core_though_the_api_keeps_to_one(monkeypatch):
    monkeypatch.setattr(threads, "AT_START", None)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    child = Child(ServiceSettings(), niceness=0)
    try:
        assert child.run(thread_count, lambda news: None) is None
    finally:
        child.stop()


def test_numpy_is_not_imported_before_its_threads_are_set():
    modules = "conceptree_app.cli.main, conceptree_app.cli.serve, conceptree_app.jobs.child"
    program = f"import sys, {modules}; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_a_child_is_replaced_after_a_fault_but_not_after_a_refusal():
    child = Child(ServiceSettings(), niceness=0)
    try:
        first = child.run(process_id, lambda news: None)
        for error, kept in ((ConceptreeError("not_media", "No."), True), (RuntimeError(), False)):
            with pytest.raises(ConceptreeError):
                child.run(partial(raises, error), lambda news: None)
            assert (child.run(process_id, lambda news: None) == first) == kept
    finally:
        child.stop()
