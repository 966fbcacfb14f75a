"""Who is calling: keys, the page's cookie, and how often an owner may call."""

import hmac
import ipaddress
import math
import secrets
import time
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.requests import Request

from conceptree.core.errors import ConceptreeError
from conceptree_app.errors import Problem
from conceptree_app.settings import LOCAL_OWNER, ApiKey, ServiceSettings
from conceptree_app.store import sessions
from conceptree_app.store.database import Store

COOKIE = "conceptree_session"
COOKIE_SECONDS = 30 * 24 * 3600


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def require_keys(settings: ServiceSettings, public: bool) -> None:
    if public and not settings.api_keys:
        raise ConceptreeError(
            "keys_required",
            "Other machines could reach this address, so it needs keys. "
            "Set CONCEPTREE_API_KEYS=owner:secret, or serve on 127.0.0.1.",
        )


def refuse_foreign(headers: Headers, path: str, settings: ServiceSettings, public: bool) -> None:
    """Stop another site's page from driving the service, directly or by rebinding its own name."""
    host = headers.get("host", "")
    name = _hostname(f"//{host}")
    any_host = public and not settings.allowed_hosts
    if not (any_host or is_loopback(name) or name in settings.allowed_hosts):
        message = "This service does not answer to that Host. See CONCEPTREE_ALLOWED_HOSTS."
        raise Problem(403, "foreign_host", message)
    origin = headers.get("origin")
    # For an image or a video there is no Origin, but a Referer, which no page can forge.
    page = origin or "/".join(headers.get("referer", "").split("/", 3)[:3])
    if page in settings.allowed_origins:
        return
    foreign = (
        origin is not None
        and origin.partition("://")[2].lower() != host.lower()
        and not _is_proxy(origin, settings)
    )
    # A page sends no Origin for an image or a video, but the browser still says where it is from.
    embedded = (
        path.startswith("/api/")
        and headers.get("sec-fetch-site") in ("cross-site", "same-site")
        and headers.get("sec-fetch-dest") != "document"
    )
    if foreign or embedded:
        message = "Requests from another site's page are refused. See CONCEPTREE_ALLOWED_ORIGINS."
        raise Problem(403, "foreign_origin", message)


def public_origin(request: Request, settings: ServiceSettings) -> str:
    """Where the caller reaches us. Behind a proxy that ends TLS, only the page's address tells."""
    page = "/".join(request.headers.get("referer", "").split("/")[:3])
    if page == f"https://{request.url.netloc}" or _is_proxy(page, settings):
        return page
    return f"{request.url.scheme}://{request.url.netloc}"


def _is_proxy(origin: str, settings: ServiceSettings) -> bool:
    """A reverse proxy may rewrite Host, but leaves its own public name in Origin."""
    return origin.lower() in {f"https://{host}" for host in settings.allowed_hosts}


def _hostname(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


class RateLimit:
    """A token bucket for each name, which holds a minute's requests. Used on the event loop."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._full_at: dict[str, float] = {}

    def spend(self, name: str) -> None:
        if not self._per_minute:
            return
        now = time.monotonic()
        full_at = max(self._full_at.get(name, now), now) + 60 / self._per_minute
        if full_at - now > 60 + 1e-6:
            message = f"Too many requests: the limit is {self._per_minute:,} a minute."
            raise Problem(429, "rate_limited", message, math.ceil(full_at - now - 60))
        self._full_at[name] = full_at


class Gate:
    """Turns a request's credentials into an owner."""

    def __init__(self, store: Store) -> None:
        self.keys = store.settings.api_keys
        self._store = store
        self._requests = RateLimit(store.settings.request_limit)

    def admit(self, key: ApiKey | None) -> str:
        owner = key.owner if key else LOCAL_OWNER
        self._requests.spend(owner)
        return owner

    def key_of(self, secret: str) -> ApiKey:
        for key in self.keys:
            if _same(key.secret.get_secret_value(), secret):
                return key
        raise Problem(401, "wrong_key", "That key is not valid.")

    def signed_in(self, cookie: str) -> ApiKey:
        """The key that a cookie stands for, while its session lasts. This reads the database."""
        token = cookie.partition(".")[0]
        for key in self.keys:
            if _same(_signed(key, token), cookie) and sessions.is_open(self._store, cookie):
                return key
        raise Problem(401, "key_required", "Send a key as Authorization: Bearer, or sign in.")

    def sign_in(self, key: ApiKey) -> str:
        """A cookie that proves the key without holding it, and that dies with the key."""
        cookie = _signed(key, secrets.token_hex(16))
        sessions.begin(self._store, cookie, COOKIE_SECONDS)
        return cookie

    def signatures(self, owner: str, subject: str) -> list[str]:
        """Each proves that the owner gave out this one subject, and dies with one of their keys."""
        owned = [key.secret.get_secret_value() for key in self.keys if key.owner == owner]
        message = f"given.{subject}".encode(errors="replace")
        return [
            hmac.digest(secret.encode(), message, "sha256").hex()
            for secret in (owned if self.keys else [""])
        ]

    def is_signed(self, owner: str, subject: str, signature: str) -> bool:
        return any(_same(ours, signature) for ours in self.signatures(owner, subject))

    def sign_out(self, cookie: str | None) -> None:
        if cookie:
            sessions.end(self._store, cookie)


def _signed(key: ApiKey, token: str) -> str:
    message = f"session.{token}".encode(errors="replace")
    signature = hmac.digest(key.secret.get_secret_value().encode(), message, "sha256")
    return f"{token}.{signature.hex()}"


def _same(ours: str, theirs: str) -> bool:
    return hmac.compare_digest(
        ours.encode(errors="replace"), theirs.encode(errors="backslashreplace")
    )
