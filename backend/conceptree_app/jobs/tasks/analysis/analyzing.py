"""What runs in a worker's children: the library's functions, on a stored file."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from conceptree.core.hierarchy import VideoAnalysis
from conceptree.core.options import Options
from conceptree.facade.diagnosis import devices_in_use
from conceptree.facade.videos import analyze_video, make_playable
from conceptree_app.jobs.running.task_process import Send
from conceptree_app.jobs.tasks.analysis import indexing
from conceptree_app.jobs.tasks.analysis.games import read_games
from conceptree_app.jobs.tasks.analysis.job import Job
from conceptree_app.store.database import Store
from conceptree_app.store.library.analyses import Result
from conceptree_app.store.tables import AnalysisRow, Kind
from conceptree_app.store.teaching.teachings import taught_checkpoint
from conceptree_app.store.uploads import links
from conceptree_app.store.uploads.media import (
    cache_of,
    original_key,
    playable_key,
    require_original,
)


@dataclass(frozen=True)
class Outcome:
    """A result, and what search needs of it."""

    result: Result
    index: indexing.Prepared


def analyze(job: Job) -> Outcome:
    result: Result
    if job.kind == "chess":
        result = read_games(job)
    else:
        result = analyze_video(
            job.path,
            job.options,
            source=job.source,
            cache=job.cache,
            progress=job.progress,
            on_draft=job.on_draft,
        )
    return Outcome(result, indexing.prepare(job, result))


@dataclass(frozen=True)
class AnalysisTask:
    """Fetches the file, and hands it to `analyze`."""

    analyze: Callable[[Job], Outcome]
    analysis_id: str
    media_id: str
    owner: str
    kind: Kind
    source: str
    options: dict[str, Any]
    subtitles: bytes | None

    @classmethod
    def of(cls, row: AnalysisRow, analyze: Callable[[Job], Outcome]) -> "AnalysisTask":
        fields = (row.id, row.media_id, row.owner, row.kind, row.source, row.options, row.subtitles)
        return cls(analyze, *fields)

    def __call__(self, store: Store, send: Send) -> Outcome:
        progress = partial(_report, send)
        files, key = store.files, require_original(store.files, self.media_id, self.source)
        with (
            files.local_copy(key, partial(progress, "fetch")) as path,
            files.temporary_folder() as folder,
        ):
            job = Job(
                analysis_id=self.analysis_id,
                owner=self.owner,
                kind=self.kind,
                source=self.source,
                path=path,
                options=Options(
                    subtitles=self._subtitles_in(folder), **self._options(store, folder)
                ),
                cache=cache_of(files, self.media_id),
                progress=progress,
                on_draft=lambda draft: send("draft", draft.model_dump_json()),
                store=store,
            )
            outcome = self.analyze(job)
        with store.session() as session:
            link = links.find(session, self.owner, self.source)
        if link and isinstance(outcome.result, VideoAnalysis):
            link[1].add_to(outcome.result)
        return outcome

    def _options(self, store: Store, folder: Path) -> dict[str, Any]:
        """A checkpoint that the owner taught lies in the database, and the library wants a file."""
        with store.session() as session:
            taught = taught_checkpoint(session, self.owner, self.options.get("checkpoint") or "")
        if taught is None:
            return self.options
        (path := folder / "taught.safetensors").write_bytes(taught)
        return self.options | {"checkpoint": str(path)}

    def _subtitles_in(self, folder: Path) -> Path | None:
        if self.subtitles is None:
            return None
        path = folder / "subtitles"
        path.write_bytes(self.subtitles)
        return path


def store_playable(media_id: str, store: Store, send: Send) -> tuple[str, bool]:
    """The media type that browsers will get, and whether that took a copy."""
    progress = partial(_report, send)
    with (
        store.files.local_copy(original_key(media_id), partial(progress, "fetch")) as path,
        store.files.temporary_folder() as folder,
    ):
        playable = make_playable(path, folder, progress=progress)
        if playable.path != path:
            store.files.write_file(playable_key(media_id), playable.path)
        return playable.media_type, playable.path != path


def devices(store: Store, send: Send) -> dict[str, str]:
    return devices_in_use()


def _report(send: Send, stage: str, fraction: float) -> None:
    send("progress", (stage, min(max(float(fraction), 0.0), 1.0)))
