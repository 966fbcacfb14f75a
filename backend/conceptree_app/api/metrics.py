"""What /metrics reports: to an operator the whole service, and to any other owner their own."""

from collections.abc import Iterator
from typing import get_args

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector
from sqlalchemy import func, select, true

from conceptree_app.errors import OUTAGES
from conceptree_app.store.database import Store
from conceptree_app.store.tables import AnalysisRow, ProcessRow, Status, now


class Metrics:
    def __init__(self, store: Store) -> None:
        self._whole = _View(store, None)
        ProcessCollector(registry=self._whole.registry)
        owners = {key.owner for key in store.settings.api_keys}
        # A sole owner has nobody else's activity to see.
        limited = owners - set(store.settings.operators) if len(owners) > 1 else set()
        self._own = {owner: _View(store, owner) for owner in limited}

    def count(self, owner: str | None, method: str, route: str, status: int, took: float) -> None:
        """`took` is in seconds."""
        if method not in ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"):
            method = "other"  # a caller must not be able to make new series
        for view in filter(None, (self._whole, self._own.get(owner or ""))):
            view.requests.labels(method, route, status).inc()
            view.seconds.labels(method, route).observe(took)

    def text_for(self, owner: str) -> bytes:
        return generate_latest(self._own.get(owner, self._whole).registry)


class _View(Collector):
    """One owner's figures, or everyone's. Jobs are read from the database, which workers write."""

    def __init__(self, store: Store, owner: str | None) -> None:
        self._store = store
        self._seen = true() if owner is None else AnalysisRow.owner == owner
        self.registry = CollectorRegistry()
        self.requests = Counter(
            "conceptree_http_requests",
            "Requests answered.",
            ["method", "route", "status"],
            registry=self.registry,
        )
        self.seconds = Histogram(
            "conceptree_http_request_duration_seconds",
            "Time to the start of the answer.",
            ["method", "route"],
            registry=self.registry,
        )
        self.registry.register(self)

    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            gauges = self._read()
        except OUTAGES:
            gauges = []
        yield GaugeMetricFamily("conceptree_database_up", "1 if it answers.", int(bool(gauges)))
        yield from gauges

    def _read(self) -> list[GaugeMetricFamily]:
        with self._store.session() as session:
            by_status = select(AnalysisRow.status, func.count()).group_by(AnalysisRow.status)
            counts = dict(session.execute(by_status.where(self._seen)).all())
            workers = session.scalar(select(func.count()).where(ProcessRow.is_worker))
            first = select(func.min(AnalysisRow.created_at)).where(AnalysisRow.status == "queued")
            oldest = session.scalar(first.where(self._seen))
        analyses = GaugeMetricFamily("conceptree_analyses", "Stored analyses.", labels=["status"])
        for status in get_args(Status):
            analyses.add_metric([status], counts.get(status, 0))
        age = (now() - oldest).total_seconds() if oldest else 0
        return [
            analyses,
            GaugeMetricFamily("conceptree_workers", "Live workers.", workers),
            GaugeMetricFamily("conceptree_oldest_queued_seconds", "Since its upload.", age),
        ]
