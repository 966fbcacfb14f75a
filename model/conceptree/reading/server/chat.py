"""Questions to an OpenAI-compatible server: within a time limit, cached, and with the key unseen.

No error here has a word of the server's, its address or a library's message. They end up in
results, which a service shows to others, and any of them may hold the key.
"""

import base64
import hashlib
import json
import re
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import httpx2
from pydantic import BaseModel, JsonValue, TypeAdapter, ValidationError

from conceptree.core.cache import recalled
from conceptree.core.settings import Settings
from conceptree.downloads.hub import watcher
from conceptree.reading.server.forms import schema_of

Form = TypeVar("Form", bound=BaseModel)

_BUSY, _PAUSES = (429, 503), (1.0, 2.0, 4.0, 8.0, 15.0)  # seconds
_REFUSED = (400, 413, 415, 422, 500, 501)  # how servers say "too long" or "no pictures"
_HINTS = {
    401: "CONCEPTREE_LLM_KEY",
    403: "CONCEPTREE_LLM_KEY",
    404: "CONCEPTREE_LLM_MODEL, and that CONCEPTREE_LLM_URL ends in /v1",
    400: "CONCEPTREE_LLM_MODEL, and that the server's context holds 4,096 tokens",
}
_CONNECT, _REPORT_EVERY = 10.0, 0.25  # seconds
_LARGEST_REPLY = 200_000  # bytes
_SHORTEST_SECRET = 8  # characters: a key such as "none" is a word that anyone may say
_STORED = TypeAdapter(dict[str, str])
_PROMPTS = Path(__file__).with_name("prompts")


class ServerFailed(Exception):
    """Its text goes on from "The language server"."""


class Unusable(ServerFailed):
    """The server works, but not on this question."""


class Unfounded(Unusable):
    """It answered in the right form."""


class Question(NamedTuple):
    prompt: str  # a file's name
    material: dict[str, JsonValue]
    tokens: int  # for the answer
    items: tuple[int, int] = (0, 0)  # the least and the most in each of its lists
    jpeg: bytes | None = None


class _Message(BaseModel):
    content: str


class _Choice(BaseModel):
    message: _Message


class _Completion(BaseModel):
    choices: list[_Choice]


class Chat:
    """For one analysis: all its waits count towards one limit."""

    def __init__(self, settings: Settings) -> None:
        self._address, self._model = (settings.llm_url or "").strip(), settings.llm_model
        self._key = settings.llm_key.get_secret_value().strip() if settings.llm_key else ""
        self._limit = self._left = settings.llm_timeout_seconds
        self.done = 0.0  # the share of the work, for whoever watches

    def ask(
        self, question: Question, form: type[Form], usable: Callable[[Form], bool] = lambda _: True
    ) -> Form:
        """Only an answer that is `usable` is kept or returned."""
        body = json.dumps(self._request(question, form)).encode()

        def answer(_: Sequence[str]) -> list[str]:
            parsed = _parsed(self._reply(body), form)
            text = parsed.model_dump_json()
            if not usable(parsed) or (len(self._key) >= _SHORTEST_SECRET and self._key in text):
                raise Unfounded("gave an answer that the video does not bear out")
            return [text]

        name = f"server-{_digest(repr((self._address, self._model)).encode())}"
        (stored,) = recalled(name, [_digest(body)], _STORED, answer).values()
        return form.model_validate_json(stored)

    def _request(self, question: Question, form: type[BaseModel]) -> dict[str, Any]:
        schema = schema_of(form, *question.items)
        texts = ((_PROMPTS / f"{x}.txt").read_text("utf-8") for x in (question.prompt, "data"))
        orders = "\n".join(texts) + json.dumps(schema, separators=(",", ":"))
        material: JsonValue = json.dumps(_inert(question.material), ensure_ascii=False)
        if question.jpeg:
            address = f"data:image/jpeg;base64,{base64.b64encode(question.jpeg).decode()}"
            picture: JsonValue = {"type": "image_url", "image_url": {"url": address}}
            material = [picture, {"type": "text", "text": material}]
        return ({"model": self._model} if self._model else {}) | {
            "messages": [
                {"role": "system", "content": orders},
                {"role": "user", "content": material},
            ],
            "temperature": 0,
            "max_tokens": question.tokens,
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": question.prompt, "schema": schema},
            },
        }

    def _reply(self, body: bytes) -> bytes:
        """In a thread of its own, so that the caller reports progress, and can stop waiting."""
        result: Future[bytes] = Future()
        given_up, began = threading.Event(), time.monotonic()

        def fetch() -> None:
            try:
                result.set_result(self._posted(body, given_up))
            except Exception as error:
                result.set_exception(error)

        if self._left <= 0:
            raise self._too_slow()
        threading.Thread(target=fetch, daemon=True).start()
        try:
            while not wait([result], _REPORT_EVERY).done:
                watcher.get()("tree", self.done)
                if time.monotonic() - began > self._left:
                    raise self._too_slow()
        finally:
            given_up.set()
            self._left -= time.monotonic() - began
        watcher.get()("tree", self.done)
        return result.result()

    def _posted(self, body: bytes, given_up: threading.Event) -> bytes:
        if not re.fullmatch("[ -~]*", self._key):
            raise ServerFailed("was not asked, since CONCEPTREE_LLM_KEY is not plain ASCII")
        headers = {"Content-Type": "application/json"}
        headers |= {"Authorization": f"Bearer {self._key}"} if self._key else {}
        url, pauses = self._url(), iter(_PAUSES)
        limits = httpx2.Timeout(self._left, connect=_CONNECT)
        try:
            # A proxy could read all of a plain request. No redirect is followed.
            with httpx2.Client(timeout=limits, trust_env=url.scheme == "https") as client:
                while True:
                    with client.stream("POST", url, content=body, headers=headers) as response:
                        if response.is_success:
                            return _body(response, given_up)
                    pause = next(pauses, None) if response.status_code in _BUSY else None
                    if pause is None or given_up.wait(pause):
                        raise _refusal(response.status_code)
        except httpx2.ReadTimeout:
            raise self._too_slow() from None
        except (httpx2.HTTPError, OSError, ValueError, ImportError) as error:  # or a proxy's fault
            raise ServerFailed(f"could not be reached ({type(error).__name__})") from None

    def _url(self) -> httpx2.URL:
        try:
            url = httpx2.URL(self._address)
        except httpx2.InvalidURL:
            url = httpx2.URL()
        if url.scheme not in ("http", "https") or not url.host or url.userinfo:
            raise ServerFailed(
                "was not asked, since CONCEPTREE_LLM_URL must be like http://127.0.0.1:11434/v1, "
                "with no password in it"
            )
        base = url.path.rstrip("/").removesuffix("/chat/completions")
        return url.copy_with(path=f"{base}/chat/completions")

    def _too_slow(self) -> ServerFailed:
        return ServerFailed(f"took over the {self._limit:g} s of CONCEPTREE_LLM_TIMEOUT_SECONDS")


def _body(response: httpx2.Response, given_up: threading.Event) -> bytes:
    body = bytearray()
    for part in response.iter_bytes():
        body += part
        if len(body) > _LARGEST_REPLY or given_up.is_set():
            raise ServerFailed("gave an answer without end")
    return bytes(body)


def _refusal(status: int) -> ServerFailed:
    if 300 <= status < 400:
        return ServerFailed("answered with a redirect, which is never followed")
    hint = f" (check {_HINTS[status]})" if status in _HINTS else ""
    return (Unusable if status in _REFUSED else ServerFailed)(f"answered with {status}{hint}")


def _parsed(reply: bytes, form: type[Form]) -> Form:
    """A server that ignores the schema may give its thoughts first, or a code fence."""
    try:
        said = _Completion.model_validate_json(reply).choices[0].message.content
        said = said.rpartition("</think>")[2]
        return form.model_validate_json(said[said.find("{") : said.rfind("}") + 1])
    except (ValidationError, IndexError):
        raise Unusable("gave an answer that is cut off, or not in the form asked for") from None


def _inert(material: JsonValue) -> JsonValue:
    """Servers take "<|im_end|>" or "[INST]" for the end of a turn, even inside a message."""
    if isinstance(material, dict):
        return {name: _inert(each) for name, each in material.items()}
    if isinstance(material, list):
        return list(map(_inert, material))
    return re.sub(r"<(?![\s\d])|(?<![\s\d])>|[\[\]]", " ", str(material))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
