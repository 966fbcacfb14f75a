"""A worker: DBOS hands it jobs, and it runs each in one of its children."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

from dbos import DBOS, DBOSConfig

from conceptree.core.errors import ConceptreeError
from conceptree_app.jobs import webhooks
from conceptree_app.jobs.queueing import queue
from conceptree_app.jobs.running.devices import NETWORKS, ON_CPU
from conceptree_app.jobs.running.heartbeat import Heartbeat, Routine
from conceptree_app.jobs.running.runs import run_analysis, run_playable
from conceptree_app.jobs.running.task_process import Crashed, Stopped, TaskProcess
from conceptree_app.jobs.running.upkeep import keep_up
from conceptree_app.jobs.tasks.analysis import analyzing
from conceptree_app.jobs.tasks.analysis.job import Job
from conceptree_app.jobs.tasks.imports.turns import run_import
from conceptree_app.jobs.tasks.links import run_fetch
from conceptree_app.jobs.tasks.retyping import type_again
from conceptree_app.jobs.tasks.reviews.reviewing import run_review
from conceptree_app.jobs.tasks.teaching import run_teaching
from conceptree_app.store.database import Store

log = logging.getLogger(__name__)

# How far each queue's child yields the processor to requests. The last two take what is left.
_NICENESS = {"chess": 0, "video": 3, queue.IMPORTS: 3, queue.PLAYABLE: 15, queue.REVIEWS: 15}


@contextmanager
def working(
    store: Store, analyze: Callable[[Job], analyzing.Outcome] = analyzing.analyze
) -> Iterator[Heartbeat]:
    """Work on the queues until the block ends; unfinished jobs then go back to them.

    DBOS is global, so a process can be one worker only.
    """
    settings = store.settings
    children = {name: TaskProcess(settings, niceness) for name, niceness in _NICENESS.items()}
    stopping = threading.Event()
    with ExitStack() as stack:
        stack.callback(_stop, children)
        # This also loads torch where it is needed soonest: a pasted game expects a quick answer.
        if settings.device == "cpu":
            devices = ON_CPU
        else:
            devices = children["chess"].run(analyzing.devices, lambda news: None)
        heartbeat = stack.enter_context(Heartbeat(store, worker_devices=devices))

        config = DBOSConfig(
            name=queue.APPLICATION,
            application_version=queue.APPLICATION_VERSION,
            executor_id=store.process_id,
            system_database_engine=store.engine,
            run_migrations=False,
            enable_otlp=False,
            log_level="WARNING",
        )
        DBOS(config=config)
        _define_workflows(store, children, analyze, heartbeat, stopping)
        DBOS.launch()
        stack.callback(_wind_down, children)  # before the heartbeat ends
        stack.callback(stopping.set)
        for name in children:
            in_all = 1 if name == queue.IMPORTS else None  # the sites allow one request at a time
            DBOS.register_queue(
                name, worker_concurrency=1, global_concurrency=in_all, polling_interval_sec=0.2
            )
        DBOS.register_queue(queue.LINKS, worker_concurrency=3, polling_interval_sec=0.2)
        DBOS.register_queue(queue.WEBHOOKS, worker_concurrency=16, polling_interval_sec=0.5)

        upkeep = Routine(partial(keep_up, store), settings.heartbeat_seconds)
        upkeep.start()
        stack.callback(upkeep.stop)
        retyping = Routine(partial(type_again, store), settings.heartbeat_seconds)
        retyping.start()
        stack.callback(retyping.stop)
        device = devices[NETWORKS]
        log.info("A worker is running on %s", device, extra={"process_id": store.process_id})
        yield heartbeat


def _wind_down(children: dict[str, TaskProcess]) -> None:
    """Take no more jobs, and wait for the present ones to be handed back."""
    # DBOS closes its queues at once and then waits, so the children are stopped during that wait.
    threading.Timer(0.1, _stop, [children]).start()
    DBOS.destroy(destroy_registry=True, workflow_completion_timeout_sec=15)


def _stop(children: dict[str, TaskProcess]) -> None:
    for child in children.values():
        child.stop()


def _define_workflows(
    store: Store,
    children: dict[str, TaskProcess],
    analyze: Callable[[Job], analyzing.Outcome],
    heartbeat: Heartbeat,
    stopping: threading.Event,
) -> None:
    """Each job is one step: our rows count its attempts, and the cache holds its stages."""

    @DBOS.step()
    def analysis_step(job_id: str, analysis_id: str, media_id: str, kind: str) -> None:
        if kind == "video":  # it needs the others' memory: with PyTorch, half a gigabyte for chess
            for name in children.keys() - {kind, queue.PLAYABLE}:
                children[name].rest()
        run_analysis(store, children[kind], job_id, analysis_id, media_id, analyze)
        if kind == "video" and heartbeat.on_gpu:  # a model may not have fitted there
            with suppress(Crashed, Stopped, ConceptreeError):
                heartbeat.devices = children[kind].run(analyzing.devices, lambda news: None)

    @DBOS.workflow(name="analyze")
    def analysis(job_id: str, analysis_id: str, media_id: str, kind: str) -> None:
        analysis_step(job_id, analysis_id, media_id, kind)

    @DBOS.step()
    def fetch_step(job_id: str, analysis_id: str) -> None:
        run_fetch(store, stopping, job_id, analysis_id)

    @DBOS.workflow(name="fetch")
    def fetch(job_id: str, analysis_id: str) -> None:
        fetch_step(job_id, analysis_id)

    @DBOS.step()
    def teaching_step(job_id: str, teaching_id: str) -> None:
        run_teaching(store, children["video"], job_id, teaching_id)

    @DBOS.workflow(name="teach")
    def teaching(job_id: str, teaching_id: str) -> None:
        teaching_step(job_id, teaching_id)

    @DBOS.step()
    def review_step(job_id: str, review_id: str) -> None:
        run_review(store, children[queue.REVIEWS], job_id, review_id)

    @DBOS.workflow(name="review")
    def review(job_id: str, review_id: str) -> None:
        review_step(job_id, review_id)

    @DBOS.step()
    def import_step(job_id: str, import_id: str) -> None:
        run_import(store, children[queue.IMPORTS], job_id, import_id)

    @DBOS.workflow(name="import")
    def import_games(job_id: str, import_id: str) -> None:
        import_step(job_id, import_id)

    @DBOS.step()
    def playable_step(job_id: str, media_id: str) -> None:
        run_playable(store, children[queue.PLAYABLE], job_id, media_id)
        children[queue.PLAYABLE].rest()

    @DBOS.workflow(name="make_playable")
    def playable(job_id: str, media_id: str) -> None:
        playable_step(job_id, media_id)

    @DBOS.step()
    def delivery_step(message_id: str, url: str, body: str) -> bool:
        return webhooks.send(message_id, url, body, store.settings)

    # A delayed job, where a sleep would hold a place in the queue for hours.
    @DBOS.step(retries_allowed=True, max_attempts=6)
    def postponement_step(message_id: str, url: str, body: str, number: int) -> None:
        delay = webhooks.BACKOFF[number] * store.settings.webhook_retry_seconds
        with store.transaction() as session:
            queue.enqueue_webhook(session, message_id, url, body, number + 1, delay)

    @DBOS.workflow(name="deliver")
    def delivery(job_id: str, message_id: str, url: str, body: str, number: int) -> None:
        if not delivery_step(message_id, url, body) and number < len(webhooks.BACKOFF):
            postponement_step(message_id, url, body, number)
