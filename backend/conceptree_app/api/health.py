"""What an operator asks: is it alive, is it ready, how busy is it, which models has it."""

from importlib.metadata import version
from typing import Literal

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST
from pydantic import Field
from sqlalchemy import select

from conceptree.core.checkpoint import list_checkpoints
from conceptree.core.hierarchy import Record
from conceptree.facade.search import ENCODER
from conceptree_app.api.dependencies import Db, Owner, Storage
from conceptree_app.api.problems import problems
from conceptree_app.api.schemas import Page
from conceptree_app.errors import Problem
from conceptree_app.jobs.running.devices import NETWORKS, unpacked
from conceptree_app.store.database import is_read_only
from conceptree_app.store.full_disk.reserve import is_full
from conceptree_app.store.tables import Kind, ProcessRow
from conceptree_app.store.teaching import teachings

router = APIRouter(tags=["operations"])
checkpoints = APIRouter(tags=["operations"])


class Health(Record):
    status: Literal["ok"] = "ok"
    version: str = Field(examples=["0.2.0"])
    device: str = Field(description="Where the networks run.", examples=["cpu", "cuda"])
    models: dict[str, str] = Field(
        description="Where each model really runs: one that cannot use the GPU takes the CPU.",
        examples=[{"unhcle": "cuda", "whisper": "cpu"}],
    )


class Readiness(Record):
    status: Literal["ready"] = "ready"
    workers: list[str] = Field(description="The device of each live worker.", examples=[["cuda"]])


class CheckpointEntry(Record):
    id: str = Field(examples=["video-3f9a1c"])
    name: str = Field(description="Its folder and file.", examples=["tanks/video.safetensors"])
    kind: Kind
    encoder: str = Field(examples=["google/siglip-base-patch16-224"])
    default: bool = Field(description="Whether it is used when none is named.")


@router.get("/healthz")
async def get_health(request: Request) -> Health:
    """Liveness: answers whenever the process does, even while the database is away."""
    devices = request.app.state.heartbeat.devices
    return Health(version=version("conceptree"), device=devices[NETWORKS], models=devices)


@router.get("/readyz", responses=problems(503))
def get_readiness(db: Db, store: Storage) -> Readiness:
    """Readiness: the database and the storage take writes. With no worker, uploads wait for one."""
    store.files.check()
    if any(is_full(folder) for folder in store.local_folders() if folder.is_dir()):
        raise Problem(503, "disk_full", "The server's disk is full. Free some space.", 5)
    try:
        store.files.check_writable()
    except OSError as error:
        raise Problem(503, "unavailable", "The storage cannot be written to.", 5) from error
    if is_read_only(db.connection()):
        raise Problem(503, "unavailable", "The database cannot be written to.", 5)
    devices = db.scalars(select(ProcessRow.device).where(ProcessRow.is_worker))
    return Readiness(workers=sorted(unpacked(device)[NETWORKS] for device in devices))


@router.get(
    "/metrics",
    response_class=Response,
    responses={200: {"content": {"text/plain": {}}}, **problems(401, 429)},
)
def get_metrics(request: Request, owner: Owner) -> Response:
    """Prometheus metrics: this process's requests, and the queue. Only an operator sees others'."""
    return Response(request.app.state.metrics.text_for(owner), media_type=CONTENT_TYPE_LATEST)


@checkpoints.get("/checkpoints")
def get_checkpoints(owner: Owner, db: Db) -> Page[CheckpointEntry]:
    """The shipped checkpoints, those under the data folder's checkpoints/, and your taught ones."""
    entries = [
        CheckpointEntry(
            id=found.id,
            name=found.name,
            kind=found.kind,
            encoder=found.encoder,
            default=found.shipped,
        )
        for found in list_checkpoints()
    ]
    taught = {
        row.checkpoint: f"Taught on {row.created_at:%Y-%m-%d at %H:%M} UTC: {row.names[0][:40]}…"
        for row in teachings.newest_first(db, owner)
        if row.checkpoint
    }
    entries += [
        CheckpointEntry(id=taught_id, name=name, kind="video", encoder=ENCODER, default=False)
        for taught_id, name in taught.items()
    ]
    return Page(items=entries, next_cursor=None)
