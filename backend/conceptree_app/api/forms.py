"""Reading a request's fields, and streaming its file to storage as it arrives."""

import json
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl

import anyio
from fastapi import Request
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from python_multipart import MultipartParser
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import parse_options_header

from conceptree.core.text import decode_text
from conceptree_app.errors import Problem
from conceptree_app.jobs.accepting.intake import Incoming
from conceptree_app.jobs.accepting.request import AnalysisRequest
from conceptree_app.settings import ServiceSettings

_MAX_FIELDS = 20
_IDLE_SECONDS = 120


def field_bytes(settings: ServiceSettings) -> int:
    """The most that a request's fields may hold together."""
    return settings.max_subtitle_bytes + 3 * settings.max_text_bytes


class Form:
    """A multipart body. Starlette's reader would first copy the whole file to a temporary one."""

    def __init__(
        self, settings: ServiceSettings, receive: Callable[[str], Incoming] | None = None
    ) -> None:
        self.file: Incoming | None = None
        self.url: str | None = None  # in place of a file
        self._settings = settings
        self._receive = receive
        self._fields: dict[str, bytearray] = {}
        self._header = [b"", b""]
        self._disposition = b""
        self._name = ""
        self._complete = False

    async def read(self, request: Request) -> AnalysisRequest:
        kind, parameters = parse_options_header(request.headers.get("content-type"))
        if kind.lower() != b"multipart/form-data" or not parameters.get(b"boundary"):
            return await self._link_alone(request, kind.lower())
        chunks = request.stream()
        try:
            parser = self._parser(parameters[b"boundary"])
            while True:
                with anyio.fail_after(_IDLE_SECONDS):
                    chunk = await anext(chunks, None)
                if chunk is None:
                    break
                await anyio.to_thread.run_sync(parser.write, chunk)
        except FormParserError as error:
            raise Problem(400, "bad_multipart", "The multipart body is malformed.") from error
        except TimeoutError as error:
            raise Problem(408, "upload_stalled", "The upload stopped arriving.") from error
        if not self._complete:
            raise Problem(400, "bad_multipart", "The multipart body ends early.")
        return await anyio.to_thread.run_sync(self._request)

    async def _link_alone(self, request: Request, kind: bytes) -> AnalysisRequest:
        """With no file to send, JSON or a plain form will do."""
        if self._receive and kind in (b"application/json", b"application/x-www-form-urlencoded"):
            body = bytearray()
            async for chunk in request.stream():
                body += chunk
                if len(body) > field_bytes(self._settings):
                    break
            else:
                fields = await anyio.to_thread.run_sync(_fields_of, kind.decode(), bytes(body))
                if isinstance(fields, dict) and isinstance(fields.get("url"), str):
                    self.url = fields.pop("url")
                    return _validated(fields)
        message = "Send multipart/form-data with a `file`, as curl -F file=@video.mp4 does"
        raise Problem(415, "not_multipart", f"{message}, or a `url`.")

    def _request(self) -> AnalysisRequest:
        # A browser sends the inputs that were left empty too.
        given = {name: decode_text(bytes(value)) for name, value in self._fields.items() if value}
        if self._receive:
            self.url = given.pop("url", None)
        return _validated(given)

    def _parser(self, boundary: bytes) -> MultipartParser:
        return MultipartParser(
            boundary,
            {
                "on_header_field": lambda data, start, end: self._on_header(0, data[start:end]),
                "on_header_value": lambda data, start, end: self._on_header(1, data[start:end]),
                "on_header_end": self._on_header_end,
                "on_headers_finished": self._on_part,
                "on_part_data": lambda data, start, end: self._on_data(data[start:end]),
                "on_end": self._on_end,
            },
        )

    def _on_header(self, half: int, data: bytes) -> None:
        self._header[half] += data

    def _on_header_end(self) -> None:
        if self._header[0].lower() == b"content-disposition":
            self._disposition = self._header[1]
        self._header = [b"", b""]

    def _on_part(self) -> None:
        _, parameters = parse_options_header(self._disposition)
        self._disposition = b""
        self._name = parameters.get(b"name", b"").decode(errors="replace").replace("-", "_")
        if self._name in self._fields or len(self._fields) >= _MAX_FIELDS:
            raise Problem(422, "invalid_request", "Send one file, and each field once.")
        self._fields[self._name] = bytearray()
        if self._name == "file" and self._receive:
            self.file = self._receive(parameters.get(b"filename", b"").decode(errors="replace"))

    def _on_data(self, data: bytes) -> None:
        if self._name == "file" and self.file:
            self.file.write(data)
            return
        field = self._fields[self._name]
        field += data
        subtitles = self._name == "subtitles"
        limit = self._settings.max_subtitle_bytes if subtitles else self._settings.max_text_bytes
        if len(field) > limit:
            message = f"The field {self._name[:50]} is over the limit of {limit:,} bytes."
            raise Problem(413, "too_large", message)

    def _on_end(self) -> None:
        self._complete = True


async def read_fields(request: Request, settings: ServiceSettings) -> AnalysisRequest:
    """Options with no file: JSON, or either kind of form."""
    kind = request.headers.get("content-type", "").lower()
    if kind.startswith("multipart/"):
        return await Form(settings).read(request)
    return _validated(_fields_of(kind, await request.body()))


def _fields_of(kind: str, body: bytes) -> Any:
    if "json" not in kind and not body.lstrip().startswith(b"{"):
        return dict(parse_qsl(body.decode(errors="replace")))
    try:
        fields = json.loads(body or b"{}")
        json.dumps(fields, ensure_ascii=False).encode()  # refuses half of a surrogate pair
    except (ValueError, RecursionError) as error:
        raise Problem(422, "invalid_request", "The body is not valid JSON.") from error
    return fields


def _validated(fields: Any) -> AnalysisRequest:
    try:
        return AnalysisRequest.model_validate(fields)
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from error
