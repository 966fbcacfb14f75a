"""How the processes of a service notice that one of them has died."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress

from sqlalchemy import delete, select, update

from conceptree_app.errors import OUTAGES
from conceptree_app.jobs.running.devices import ON_CPU, Devices, packed, unpacked
from conceptree_app.settings import BEATS_TO_A_TIMEOUT
from conceptree_app.store.database import Store
from conceptree_app.store.tables import ProcessRow
from conceptree_app.store.uploads import media

log = logging.getLogger(__name__)


class Routine:
    """Calls a function again and again in a thread, whatever it raises."""

    def __init__(self, function: Callable[[], None], seconds: float) -> None:
        self._function = function
        self._seconds = seconds
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join(timeout=10)

    def _run(self) -> None:
        while not self._stopped.wait(self._seconds):
            try:
                self._function()
            except OUTAGES as error:
                log.warning("The store does not answer: %s", error)
            except Exception:
                log.exception("Upkeep failed")


class Heartbeat:
    """While entered, keeps this process's row alive, and removes the rows of silent processes.

    Silence is counted in the watcher's own beats, and from nothing after one fails. So neither an
    outage, nor clocks that disagree, nor a machine's sleep makes a live process look dead.
    """

    def __init__(self, store: Store, *, worker_devices: Devices | None = None) -> None:
        self.devices = worker_devices or ON_CPU  # an API with no worker of its own names theirs
        self.on_gpu = self.devices != ON_CPU
        self._is_worker = worker_devices is not None
        self._store = store
        self._missed: dict[tuple[str, int], int] = {}
        seconds = store.settings.heartbeat_seconds
        # Apart, because slow storage must not delay a beat.
        self._routines = [Routine(self._beat, seconds), Routine(self._sweep, seconds)]

    def __enter__(self) -> "Heartbeat":
        self._beat()
        for routine in self._routines:
            routine.start()
        return self

    def __exit__(self, *_: object) -> None:
        for routine in self._routines:
            routine.stop()
        with suppress(*OUTAGES), self._store.transaction() as session:
            session.execute(delete(ProcessRow).where(ProcessRow.id == self._store.process_id))

    def _beat(self) -> None:
        missed, self._missed = self._missed, {}
        own_id, device = self._store.process_id, packed(self.devices) if self._is_worker else None
        with self._store.transaction() as session:
            beat = update(ProcessRow).where(ProcessRow.id == own_id).values(device=device)
            if not session.scalar(beat.values(beats=ProcessRow.beats + 1).returning(ProcessRow.id)):
                session.add(ProcessRow(id=own_id, is_worker=device is not None, device=device))
        with self._store.session() as session:
            others = session.scalars(select(ProcessRow).where(ProcessRow.id != own_id)).all()
        if device:
            with suppress(OSError):  # for a container's health check, since a worker has no port
                (self._store.data_dir / "heartbeat").touch()
        seen = [(row.id, row.beats) for row in others]
        self._missed = {state: missed.get(state, -1) + 1 for state in seen}
        if not self._is_worker:
            self.devices = unpacked(max((row.device or "" for row in others), default=None))
        for (process_id, beats), count in self._missed.items():
            if count >= BEATS_TO_A_TIMEOUT:
                log.warning("A process has gone silent", extra={"process_id": process_id})
                with self._store.transaction() as session:
                    silent = (ProcessRow.id == process_id, ProcessRow.beats == beats)
                    session.execute(delete(ProcessRow).where(*silent))

    def _sweep(self) -> None:
        self._store.files.clear_scratch()
        media.sweep(self._store)
        if self._store.erasure_due:
            self._store.erase_deleted()
        self._store.reserve.fill()
