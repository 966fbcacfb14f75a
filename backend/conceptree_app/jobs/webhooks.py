"""Telling a caller that an analysis has ended, signed as Standard Webhooks specifies."""

import base64
import hmac
import http.client
import logging
import re
import time
from contextlib import closing
from urllib.parse import urlsplit

from conceptree_app.errors import Problem
from conceptree_app.settings import ServiceSettings

log = logging.getLogger(__name__)

# The waits between deliveries, as multiples of the first: by default 5 s, and 3 hours in all.
BACKOFF = (1, 3, 12, 60, 360, 1800)


def require_listed(url: str, settings: ServiceSettings) -> None:
    """Refuse an address unless the operator lists its host, or its host and port."""
    if not _is_listed(url, settings):
        message = "webhook_url must be an http(s) address on a host in CONCEPTREE_WEBHOOK_HOSTS."
        raise Problem(422, "webhook_not_allowed", message)


def _is_listed(url: str, settings: ServiceSettings) -> bool:
    try:
        parts = urlsplit(url)
        port = parts.port or (443 if parts.scheme == "https" else 80)
    except ValueError:
        return False
    if not re.fullmatch(r"https?://[!-~]+", url) or "@" in parts.netloc or not parts.hostname:
        return False
    host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
    return host in settings.webhook_hosts or f"{host}:{port}" in settings.webhook_hosts


def send(message_id: str, url: str, body: str, settings: ServiceSettings) -> bool:
    """Deliver once, and say whether that was the last time needed."""
    if not _is_listed(url, settings) or settings.webhook_secret is None:
        log.warning("Dropped a webhook: its host is no longer listed")
        return True
    sent = str(int(time.time()))
    signature = hmac.digest(settings.webhook_key, f"{message_id}.{sent}.{body}".encode(), "sha256")
    headers = {
        "Content-Type": "application/json",
        "Webhook-Id": message_id,
        "Webhook-Timestamp": sent,
        "Webhook-Signature": f"v1,{base64.b64encode(signature).decode()}",
    }
    parts = urlsplit(url)
    # http.client follows no redirect and uses no proxy, so only the listed host is reached.
    secure = parts.scheme == "https"
    connect = http.client.HTTPSConnection if secure else http.client.HTTPConnection
    target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    try:
        with closing(connect(parts.netloc, timeout=10)) as connection:
            connection.request("POST", target, body.encode(), headers)
            status = connection.getresponse().status
    except (OSError, http.client.HTTPException) as error:
        log.warning("A webhook to %s failed: %s", parts.hostname, error)
        return False
    if not 200 <= status < 300:
        log.warning("A webhook to %s was answered with %s", parts.hostname, status)
    return 200 <= status < 300
