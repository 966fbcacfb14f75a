import os
import time

import psutil

from conceptree_app.jobs.running.task_process import TaskProcess
from conceptree_app.settings import ServiceSettings


def process_id(store, send):
    time.sleep(0.6)  # long enough to be watched
    return os.getpid()


def test_a_child_rests_only_between_tasks(tmp_path):
    child = TaskProcess(ServiceSettings(data_dir=tmp_path), 0)
    try:
        first = child.run(process_id, lambda news: child.rest())
        assert psutil.pid_exists(first)
        child.rest()
        assert not psutil.pid_exists(first)
        assert child.run(process_id, lambda news: None) != first
    finally:
        child.stop()
