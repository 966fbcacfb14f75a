"""The built front end."""

import re
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from conceptree_app.errors import Problem

PAGES = Path(__file__).parents[1] / "pages"

# The paths that the front end's App.tsx has a page for.
ROUTES = (
    "/",
    "/analyses/:id",
    "/search",
    "/concepts",
    "/teachings",
    "/teachings/:id",
    "/compare",
    "/games",
    "/board",
)
_PAGE = re.compile("|".join(re.sub(r":\w+", "[^/]+", x).rstrip("/") + "/?" for x in ROUTES), re.I)

# Windows takes these from its registry, where other programs are known to spoil them.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def pages(folder: Path) -> ASGIApp:
    """Answers what no route does: with a file, or with the page, which has routes of its own."""
    files = StaticFiles(directory=folder, check_dir=False)

    async def find(scope: Scope) -> Response:
        path = scope["path"]
        if scope["method"] not in ("GET", "HEAD") or path.startswith("/api/"):
            raise Problem(404, "not_found", "There is no such route. /docs lists them.")
        if not (folder / "index.html").exists():
            raise Problem(404, "not_found", "The pages are not built: `make run` builds them.")
        if _PAGE.fullmatch(path):
            return await files.get_response("index.html", scope)
        try:
            response = await files.get_response(files.get_path(scope), scope)
        except HTTPException as error:
            raise Problem(
                404, "not_found", "There is no such page. The library is at /."
            ) from error
        if media_type := _TYPES.get(Path(path).suffix):
            response.headers["Content-Type"] = media_type
        return response

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        await (await find(scope))(scope, receive, send)

    return serve
