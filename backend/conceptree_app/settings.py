"""The service's settings: the library's, and more CONCEPTREE_* variables."""

import base64
import re
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    field_validator,
    model_validator,
)
from pydantic_settings import NoDecode, SettingsConfigDict

from conceptree.core.settings import Hosts, Settings, name_list

LOCAL_OWNER = "local"
BEATS_TO_A_TIMEOUT = 5


class ApiKey(NamedTuple):
    owner: str
    secret: SecretStr


def _origin(given: str) -> str:
    """As a browser sends it: in lower case, with no slash and no default port."""
    match = re.fullmatch(
        r"([a-z][a-z+.-]*)://([\w.-]+|\[[\da-f:]+\])(:\d+)?/?", given.lower(), re.A
    )
    if not match:
        raise ValueError("name each site as https://example.com, with its port if it has one")
    scheme, host, port = match.groups("")
    usual = (scheme, port) in (("http", ":80"), ("https", ":443"))
    return f"{scheme}://{host}{'' if usual else port}"


Origin = Annotated[str, AfterValidator(_origin)]


class ServiceSettings(Settings):
    """Every process of one service needs the same database and storage."""

    # A mistyped key or address must not end up in a log.
    model_config = SettingsConfigDict(hide_input_in_errors=True)

    database_url: SecretStr | None = None
    storage_url: str | None = None

    api_keys: Annotated[tuple[ApiKey, ...], NoDecode] = ()
    operators: Annotated[tuple[str, ...], NoDecode, BeforeValidator(name_list)] = ()
    allowed_hosts: Hosts = ()
    allowed_origins: Annotated[tuple[Origin, ...], NoDecode, BeforeValidator(name_list)] = ()
    requests_per_minute: NonNegativeInt | None = None
    max_queued_jobs: PositiveInt = 1000

    webhook_hosts: Hosts = ()
    webhook_secret: SecretStr | None = None
    webhook_retry_seconds: PositiveFloat = 5

    retention_days: Annotated[float, Field(gt=0, le=100_000)] | None = None
    worker_timeout_seconds: PositiveFloat = 15
    stall_seconds: PositiveFloat = 600

    log_format: Literal["auto", "text", "json"] = "auto"

    @field_validator("api_keys", mode="before")
    @classmethod
    def _read_keys(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        keys: dict[str, str] = {}
        for place, entry in enumerate(filter(str.strip, value.split(",")), start=1):
            match = re.fullmatch(r"([^:]{1,100}?)\s*:\s*([!-~]+)", entry.strip())
            if not match:
                raise ValueError(f"entry {place} is not owner:secret (printable ASCII, no spaces)")
            owner, secret = match.groups()
            if keys.setdefault(secret, owner) != owner:
                raise ValueError(f"entry {place} has the secret of another owner")
        return [ApiKey(owner, SecretStr(secret)) for secret, owner in keys.items()]

    @model_validator(mode="after")
    def _webhooks_are_signed(self) -> Self:
        if self.webhook_hosts and not self.webhook_secret:
            raise ValueError("CONCEPTREE_WEBHOOK_HOSTS needs CONCEPTREE_WEBHOOK_SECRET")
        if self.webhook_secret and not self.webhook_key:
            raise ValueError("CONCEPTREE_WEBHOOK_SECRET starts with whsec_, so Base64 must follow")
        return self

    @property
    def webhook_key(self) -> bytes:
        """The secret's bytes. Standard Webhooks writes them as whsec_ and their Base64."""
        secret = self.webhook_secret.get_secret_value() if self.webhook_secret else ""
        if not secret.startswith("whsec_"):
            return secret.encode()
        encoded = secret.removeprefix("whsec_").rstrip("=")
        try:
            return base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)
        except ValueError:
            return b""

    @property
    def request_limit(self) -> int:
        """Requests a minute for each owner, or 0 for no limit, as suits one's own machine."""
        if self.requests_per_minute is not None:
            return self.requests_per_minute
        return 6000 if self.api_keys else 0

    @property
    def heartbeat_seconds(self) -> float:
        return self.worker_timeout_seconds / BEATS_TO_A_TIMEOUT
