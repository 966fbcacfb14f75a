"""Who is calling: keys, the page's cookie, and how often an owner may call."""

import hmac
import ipaddress
import math
import time
from urllib.parse import urlsplit

from starlette.datastructures import Headers

from conceptree.core.errors import ConceptreeError
from conceptree_app.errors import Problem
from conceptree_app.settings import LOCAL_OWNER, ApiKey, ServiceSettings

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
        raise Problem(403, "foreign_origin", "Requests from another site's page are refused.")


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

    def __init__(self, settings: ServiceSettings) -> None:
        self.keys = settings.api_keys
        self._requests = RateLimit(settings.request_limit)

    def admit(self, secret: str | None, cookie: str | None) -> str:
        if not self.keys:
            owner = LOCAL_OWNER
        elif secret is not None:
            owner = self.key_of(secret).owner
        else:
            owner = self._cookie_key(cookie or "").owner
        self._requests.spend(owner)
        return owner

    def key_of(self, secret: str) -> ApiKey:
        for key in self.keys:
            if _same(key.secret.get_secret_value(), secret):
                return key
        raise Problem(401, "wrong_key", "That key is not valid.")

    def _cookie_key(self, cookie: str) -> ApiKey:
        expires = cookie.partition(".")[0]
        for key in self.keys:
            if _same(_signed(key, expires), cookie) and int(expires) > time.time():
                return key
        raise Problem(401, "key_required", "Send a key as Authorization: Bearer, or sign in.")


def cookie_for(key: ApiKey) -> str:
    """A value that proves the key without holding it, and that dies with the key."""
    return _signed(key, str(int(time.time()) + COOKIE_SECONDS))


def _signed(key: ApiKey, expires: str) -> str:
    message = f"session.{expires}".encode(errors="replace")
    signature = hmac.digest(key.secret.get_secret_value().encode(), message, "sha256")
    return f"{expires}.{signature.hex()}"


def _same(ours: str, theirs: str) -> bool:
    return hmac.compare_digest(
        ours.encode(errors="replace"), theirs.encode(errors="backslashreplace")
    )
