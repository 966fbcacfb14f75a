"""What every writer is given."""

import re
from dataclasses import dataclass
from pathlib import Path

from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Analysis, Concept, Level
from conceptree.exports.plain import file_stem


@dataclass(frozen=True)
class Exportable:
    """An analysis, its video if that is at hand, and the level for formats that hold only one."""

    analysis: Analysis
    media: Path | None = None
    level: Level = "high"
    title: str | None = None  # heads the card and names the file, in place of the source

    @property
    def stem(self) -> str:
        """The export's file name, without an extension."""
        return file_stem(re.sub(r"[/\\]", "-", self.title) if self.title else self.analysis.source)

    @property
    def concepts(self) -> list[Concept]:
        """The concepts of the chosen level, in order."""
        if self.level == "high":
            return self.analysis.concepts
        return [low for high in self.analysis.concepts for low in high.children or [high]]

    @property
    def has_media(self) -> bool:
        """A subtitle file that was analysed alone is no video."""
        from conceptree.media.subtitles import is_subtitle_file

        return self.media is not None and not is_subtitle_file(self.media)

    def required_media(self) -> Path:
        if self.media is None or not self.has_media:
            message = f"This format needs the video file, and {self.analysis.source} has none."
            raise ConceptreeError("no_media", message)
        return self.media
