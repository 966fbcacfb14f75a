"""What /metrics reports."""

from collections.abc import Iterator
from typing import get_args

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector
from sqlalchemy import func, select

from conceptree_app.errors import OUTAGES
from conceptree_app.store.database import Store
from conceptree_app.store.tables import AnalysisRow, ProcessRow, Status, now


class Metrics(Collector):
    """Requests are counted here. Jobs are read from the database, which every worker writes."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.registry = CollectorRegistry()
        self._requests = Counter(
            "conceptree_http_requests",
            "Requests answered.",
            ["method", "route", "status"],
            registry=self.registry,
        )
        self._seconds = Histogram(
            "conceptree_http_request_duration_seconds",
            "Time to the start of the answer.",
            ["method", "route"],
            registry=self.registry,
        )
        ProcessCollector(registry=self.registry)
        self.registry.register(self)

    def count(self, method: str, route: str, status: int, seconds: float) -> None:
        if method not in ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"):
            method = "other"  # a caller must not be able to make new series
        self._requests.labels(method, route, status).inc()
        self._seconds.labels(method, route).observe(seconds)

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
            counts = dict(session.execute(by_status).all())
            workers = session.scalar(select(func.count()).where(ProcessRow.is_worker))
            first = select(func.min(AnalysisRow.created_at)).where(AnalysisRow.status == "queued")
            oldest = session.scalar(first)
        analyses = GaugeMetricFamily("conceptree_analyses", "Stored analyses.", labels=["status"])
        for status in get_args(Status):
            analyses.add_metric([status], counts.get(status, 0))
        age = (now() - oldest).total_seconds() if oldest else 0
        return [
            analyses,
            GaugeMetricFamily("conceptree_workers", "Live workers.", workers),
            GaugeMetricFamily("conceptree_oldest_queued_seconds", "Since its upload.", age),
        ]
