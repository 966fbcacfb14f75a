"""The application: every route, behind the checks that all share."""

from importlib.metadata import version
from typing import Any

import anyio
from fastapi import APIRouter, Depends, FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi_offline import FastAPIOffline

from conceptree_app.api import (
    analyses,
    chess,
    chess_map,
    comparison,
    concept_map,
    concept_types,
    covers,
    edits,
    exports,
    following,
    games,
    health,
    imports,
    media,
    recipes,
    regeneration,
    reviews,
    search,
    session,
    teachings,
    uploads,
)
from conceptree_app.api.access import Gate, require_keys
from conceptree_app.api.dependencies import current_owner, known_parameters, room_to_delete
from conceptree_app.api.metrics import Metrics
from conceptree_app.api.middleware import Envelope
from conceptree_app.api.pages import PAGES, pages
from conceptree_app.api.problems import ProblemDetails, handle_problems, problems
from conceptree_app.api.schemas import PREFIX
from conceptree_app.jobs.running.heartbeat import Heartbeat
from conceptree_app.settings import ServiceSettings
from conceptree_app.store.database import POOL_SIZE, Store
from conceptree_app.store.uploads.pictures import Pictures

_MAX_BODY_BYTES = 16 * 10**6


def create_app(
    store: Store | None = None, *, public: bool = False, heartbeat: Heartbeat | None = None
) -> FastAPI:
    """Nothing connects until a request needs it. `public` says that it listens beyond loopback."""
    store = store or Store(ServiceSettings())
    settings = store.settings
    require_keys(settings, public)
    app = FastAPIOffline(
        title="Conceptree",
        version=version("conceptree"),
        summary="Upload a video or a chess game, and read its concept hierarchy.",
        redoc_url=None,
        static_url="/docs/static",
        swagger_ui_parameters={"validatorUrl": None},
        generate_unique_id_function=lambda route: route.name,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.store = store
    app.state.gate = Gate(store)
    app.state.metrics = Metrics(store)
    app.state.pictures = Pictures(store)
    app.state.heartbeat = heartbeat or Heartbeat(store)
    app.state.session_slots = anyio.Semaphore(POOL_SIZE // 2)
    app.state.intake_slots = anyio.CapacityLimiter(4)  # each may run a decoder
    app.state.closing = False

    api = APIRouter(
        prefix=PREFIX,
        max_body_size=_MAX_BODY_BYTES,
        responses=problems(400, 401, 403, 404, 413, 422, 429, 503),
    )
    api.include_router(session.router)
    shared = [
        Depends(current_owner),
        Depends(known_parameters),
        Depends(room_to_delete, scope="function"),
    ]
    for router in (
        uploads.router(settings),
        analyses.router,
        media.router,
        edits.router,
        regeneration.router,
        recipes.router,
        following.router,
        exports.router,
        search.router,
        concept_types.router,
        concept_map.router,
        chess_map.router,
        teachings.router,
        comparison.router,
        games.router,
        chess.router,
        reviews.router,
        imports.router,
        health.checkpoints,
    ):
        api.include_router(router, dependencies=shared)
    app.include_router(api)
    app.include_router(health.router)
    app.include_router(covers.router)
    app.router.default = pages(PAGES)

    handle_problems(app)
    app.add_middleware(Envelope, settings=settings, metrics=app.state.metrics, public=public)
    if settings.allowed_origins:  # outermost, so that those pages can read refusals too
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.allowed_origins,
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=["*"],  # which browsers honour, since no cookie is allowed
            allow_private_network=True,
        )
    _describe_problems(app)
    return app


def _describe_problems(app: FastAPI) -> None:
    """FastAPI lists a response's model as application/json, so `problems` only refers to it."""
    generate = app.openapi

    def openapi() -> dict[str, Any]:
        document = generate()
        document["components"]["schemas"]["ProblemDetails"] = ProblemDetails.model_json_schema()
        return document

    app.openapi = openapi  # type: ignore[method-assign]
