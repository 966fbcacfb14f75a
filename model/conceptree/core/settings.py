"""The library's settings, read from CONCEPTREE_* environment variables."""

from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_cache_path, user_data_path
from pydantic import BeforeValidator, Field, HttpUrl, PositiveFloat, PositiveInt, SecretStr
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict


def name_list(value: object) -> object:
    if isinstance(value, str):
        return [name.strip() for name in value.split(",") if name.strip()]
    return value


def _host_list(value: object) -> object:
    return name_list(value.lower() if isinstance(value, str) else value)


Hosts = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_host_list)]


class Settings(BaseSettings):
    """Construct one where it is needed: it reads the environment as it is then."""

    model_config = SettingsConfigDict(env_prefix="CONCEPTREE_", env_ignore_empty=True)

    data_dir: Path = Field(default_factory=lambda: user_data_path("conceptree", appauthor=False))
    cache_dir: Path = Field(default_factory=lambda: user_cache_path("conceptree", appauthor=False))
    device: Literal["auto", "cpu", "cuda"] = "auto"

    language: str | None = None
    whisper_size: Literal["auto", "tiny", "base", "small", "medium", "large-v3"] = "auto"
    decoder_timeout_seconds: PositiveFloat = 120
    engine: str = "stockfish"
    link_hosts: Hosts = ()  # on private addresses, which links may reach all the same

    lichess_url: HttpUrl = HttpUrl("https://lichess.org")
    chess_com_url: HttpUrl = HttpUrl("https://api.chess.com")
    contact: str | None = Field(None, pattern="^[ -~]{1,200}$")  # what those sites are told

    llm_url: str | None = None  # an OpenAI-compatible server. Unset, nothing is sent anywhere.
    llm_model: str | None = None
    llm_key: SecretStr | None = None
    llm_timeout_seconds: PositiveFloat = 900  # for all the questions of one analysis

    max_video_bytes: PositiveInt = 4 * 2**30
    max_video_seconds: PositiveFloat = 4 * 3600
    max_video_side: PositiveInt = 8192
    max_pgn_bytes: PositiveInt = 500 * 10**6
    max_pgn_games: PositiveInt = 10**6
    max_variation_depth: PositiveInt = 200
    max_text_bytes: PositiveInt = 10**6
    max_subtitle_bytes: PositiveInt = 20 * 10**6

    @property
    def checkpoint_dir(self) -> Path:
        """Where a user's own checkpoints are looked for by name."""
        return self.data_dir / "checkpoints"
