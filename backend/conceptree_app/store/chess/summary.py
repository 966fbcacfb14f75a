"""The result of an upload that holds more than one game."""

from typing import Literal

from pydantic import Field

from conceptree.core.hierarchy import Notice, Record


class NameCount(Record):
    """A player or an opening family, and how many games have it."""

    name: str
    games: int


class GamesSummary(Record):
    """What a file of games holds. The games themselves are under `/analyses/{id}/games`."""

    schema_version: Literal[1] = 1
    kind: Literal["games"] = "games"
    source: str
    checkpoint: str
    games: int = Field(description="Every game in the file, repeats and bad ones included.")
    named: int = Field(description="Games with an opening name.")
    with_errors: int = Field(description="Games that could be read only up to a bad move.")
    repeats: int = Field(description="Games that already stood earlier in the file.")
    families: list[NameCount] = Field(description="The ten commonest opening families.")
    warnings: list[Notice]
