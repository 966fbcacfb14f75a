"""Every error leaves as application/problem+json, with a stable `code`."""

import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from sqlalchemy.orm.exc import ObjectDeletedError
from starlette.exceptions import HTTPException

from conceptree.core.errors import ConceptreeError
from conceptree_app.errors import OUTAGES, Problem, outage
from conceptree_app.store.library.analyses import not_found
from conceptree_app.store.tables import storable

log = logging.getLogger(__name__)

MEDIA_TYPE = "application/problem+json"

_HTTP_CODES = {400: "bad_request", 404: "not_found", 405: "method_not_allowed", 413: "too_large"}
_WORDING = {
    "missing": "The {} is missing.",
    "extra_forbidden": "There is no field named {}.",
    "string_too_long": "The {} is too long. Keep it to {max_length:,} characters.",
    "string_too_short": "The {} cannot be empty.",
    "string_pattern_mismatch": "The {} is blank, or holds a character that it may not.",
    "too_long": "There are too many {}. The most is {max_length:,}.",
    "float_parsing": "The {} must be a number, such as 1.5.",
    "int_parsing": "The {} must be a whole number.",
    "bool_parsing": "The {} must be true or false.",
    "greater_than_equal": "The {} must be at least {ge}.",
    "less_than_equal": "The {} must be at most {le}.",
    "json_invalid": "The body is not valid JSON.",
}


class ProblemDetails(BaseModel):
    """An error, as RFC 9457 has it. Programs read `code`; people read `detail`."""

    type: str = Field(examples=["about:blank"])
    title: str = Field(examples=["Not Found"])
    status: int = Field(examples=[404])
    code: str = Field(examples=["not_found"])
    detail: str = Field(examples=["There is no such analysis. It may have been deleted."])


def problems(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """The `responses` that document these errors of a route."""
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/ProblemDetails"}}}
    return {code: {"description": HTTPStatus(code).phrase, "content": content} for code in statuses}


def problem_response(problem: Problem, headers: Mapping[str, str] | None = None) -> JSONResponse:
    headers = dict(headers or {})
    if problem.retry_after is not None:
        headers["Retry-After"] = str(problem.retry_after)
    if problem.status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    details = ProblemDetails(
        type="about:blank",
        title=HTTPStatus(problem.status).phrase,
        status=problem.status,
        code=problem.code,
        detail=storable(problem.message),
    )
    return JSONResponse(details.model_dump(), problem.status, headers, MEDIA_TYPE)


def as_problem(error: Exception) -> Problem:
    if isinstance(error, Problem):
        return error
    if isinstance(error, ConceptreeError):
        too_much = error.code.endswith(("too_large", "too_long", "too_many_pixels"))
        return Problem(413 if too_much else 422, error.code, error.message)
    if isinstance(error, RequestValidationError):
        return Problem(422, "invalid_request", " ".join(map(_sentence, error.errors()[:5])))
    if isinstance(error, HTTPException):
        code = _HTTP_CODES.get(error.status_code, "bad_request")
        return Problem(error.status_code, code, f"{error.detail}.")
    if isinstance(error, ObjectDeletedError):  # between the reading of a row and of its result
        return not_found()
    if isinstance(error, OUTAGES):
        log.warning("The store failed: %s", error)
        return outage(error)
    log.error("A request failed", exc_info=error)
    return Problem(500, "internal_error", "The server failed. Its log has the cause.")


def _sentence(error: Mapping[str, Any]) -> str:
    place = ".".join(str(part)[:50] for part in error["loc"] if part not in ("body", "query"))
    if wording := _WORDING.get(error["type"]):
        return wording.format(place or "request", **error.get("ctx", {}))
    message = error["msg"].removeprefix("Value error, ")
    if message.startswith("Input should"):
        return f"The {place or 'request'} must{message.removeprefix('Input should')}."
    return f"The {place or 'request'} cannot be used: {message[:1].lower()}{message[1:]}."


def handle_problems(app: FastAPI) -> None:
    async def respond(request: Request, error: Exception) -> JSONResponse:
        headers = error.headers if isinstance(error, HTTPException) else None
        return problem_response(as_problem(error), headers)

    for kind in (ConceptreeError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, respond)
