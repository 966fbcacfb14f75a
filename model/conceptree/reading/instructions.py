"""All that a video tells, once a reader has read it and the check has been through it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from conceptree.core.caption import Caption
from conceptree.core.hierarchy import Caution, Notice
from conceptree.reading.quoting import QuotingReader
from conceptree.reading.records import Reader
from conceptree.reading.script import Script

if TYPE_CHECKING:
    from conceptree.reading.server.reader import ServerReader


class ToldAction(NamedTuple):
    """An action that is said or written, with the time of its words."""

    start: float
    end: float
    caption: Caption
    opens: float = 0.5  # the probability that a step starts with it
    ingredients: tuple[range, ...] = ()  # among its caption's words
    dish: int = 0  # which of the things that the video makes it belongs to
    unspaced: tuple[str, ...] = ()  # its ingredients in a script that has no spaces

    @property
    def names(self) -> list[str]:
        """Its ingredients'."""
        words = self.caption.text.split()
        names = [" ".join(words[x.start : x.stop]).strip(",.;:!?()") for x in self.ingredients]
        return [*names, *self.unspaced]


@dataclass
class Instructions:
    reader: Reader | None = None
    script: Script = field(default_factory=lambda: Script([], []))
    void: frozenset[int] = frozenset()  # the words that were withdrawn, or are an advert
    actions: list[ToldAction] = field(default_factory=list)  # in order
    needed: list[ToldAction] = field(default_factory=list)  # what is only listed, used later or not
    printed: list[ToldAction] = field(default_factory=list)  # ingredients and figures on screen
    cautions: list[Caution] = field(default_factory=list)
    title: str | None = None
    turns: Sequence[float] = ()  # for each sentence, the probability that a chapter starts with it
    server: "ServerReader | None" = None  # the user's, if one is set, even if it has failed

    @property
    def is_written(self) -> bool:
        """Whether its reader words instructions, and does not only quote."""
        return bool(self.reader and self.script.words) and not isinstance(
            self.reader, QuotingReader
        )

    @property
    def warnings(self) -> list[Notice]:
        reader = self.server or self.reader
        return reader.warnings if reader else []
