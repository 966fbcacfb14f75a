import os

import pytest

from conceptree.errors import ConceptreeError
from conceptree_app.jobs.child import Child, Stopped
from conceptree_app.settings import ServiceSettings
from tests.service.scripted_worker import hang, process_id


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
