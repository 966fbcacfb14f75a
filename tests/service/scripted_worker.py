"""A real worker whose analysis obeys its commentary, so that a test can choose how it goes wrong.

`python -m tests.service.scripted_worker` runs no model; with `--real` it runs the real ones.
"""

import dataclasses
import os
import signal
import sys
import time
from pathlib import Path

import numpy as np

from conceptree.core.errors import ConceptreeError
from conceptree.observations.record import Observations
from conceptree.search.frames import Frames
from conceptree_app.jobs.tasks.analysis import analyzing
from tests.service.samples import video_result


def scripted(job):
    script = (job.options.commentary or "").removeprefix("1. ")
    result = video_result(job.source)
    job.progress("frames", 0.5)
    job.cache.put("content/frames", b"embeddings")
    job.on_draft(result)
    if script == "refuse":
        raise ConceptreeError("not_media", "Refused.")
    if script == "bug":
        raise KeyError("a secret path")
    if script == "crash":
        os._exit(1)
    if script == "kill the worker":
        os.kill(os.getppid(), signal.SIGKILL)
        time.sleep(600)
    if script == "write much":
        job.cache.put("content/speech", bytes(20 * 2**20))
    while script == "spin" or (script == "wait" and not gate("go").exists()):
        job.progress("speech", 0.5)
        sum(range(10**5)) if script == "spin" else time.sleep(0.05)
    seen = Observations(4.0, np.arange(4.0), np.eye(4, 768, dtype=np.float32), "test")
    return analyzing.Outcome(result, (Frames.of(seen), "test"))


def process_id(store, send):
    return os.getpid()


def thread_count(store, send):
    return os.environ.get("OMP_NUM_THREADS")


def raises(error, store, send):
    raise error


def hang(store, send):
    time.sleep(600)


def gate(name):
    """A file by which a test and a job signal to each other."""
    return Path(os.environ["GATES"]) / name


def halting(job):
    """The real analysis, which halts in a stage that a gate names, and notes what it caches."""

    def progress(stage, fraction):
        job.progress(stage, fraction)
        if gate(f"halt-in-{stage}").exists():
            gate(f"halt-in-{stage}").unlink()
            gate("halted").write_text(str(os.getppid()), encoding="utf-8")
            time.sleep(600)

    class NotingCache:
        get = job.cache.get

        def put(self, key, value):
            job.cache.put(key, value)
            with gate("cached").open("a", encoding="utf-8") as log:
                log.write(f"{key}\n")

    return analyzing.analyze(dataclasses.replace(job, progress=progress, cache=NotingCache()))


if __name__ == "__main__":
    from conceptree_app.server import run_worker
    from tests.service import scripted_worker

    run_worker(scripted_worker.halting if "--real" in sys.argv else scripted_worker.scripted)
