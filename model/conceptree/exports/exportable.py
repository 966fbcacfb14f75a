"""What every writer is given."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from conceptree.core.cache import Cache
from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Analysis, Concept, Level, VideoAnalysis
from conceptree.exports.plain import file_stem, one_line, sentence


@dataclass(frozen=True)
class Exportable:
    """An analysis, its video if that is at hand, and the level for formats that hold only one."""

    analysis: Analysis
    media: Path | None = None
    level: Level = "high"
    title: str | None = None  # heads the card and names the file, in place of the source
    checked: bool | None = None  # whether a person vouches for the tree, where that is known
    cover: str | None = None  # the web address of a picture, since recipe managers take no other
    cache: Cache | None = None  # that its analysis used, if not the usual folder

    @property
    def video(self) -> VideoAnalysis:
        assert isinstance(self.analysis, VideoAnalysis)
        return self.analysis

    @property
    def heading(self) -> str:
        """The name that a person gave the video, else the analysis's title, else its file's."""
        given = self.title if self.title != self.analysis.source else None
        return one_line(given or "") or sentence(self.video.title or self.stem.replace("_", " "))

    @property
    def stem(self) -> str:
        """The export's file name, without an extension."""
        title = self.title if self.title != self.analysis.source else None
        if isinstance(self.analysis, VideoAnalysis) and self.analysis.url:
            title = title or self.analysis.title
        return file_stem(re.sub(r"[/\\]", "-", title) if title else self.analysis.source)

    @property
    def video_name(self) -> str:
        """The file that other tools look for. For a link, that is the export `video`."""
        if isinstance(self.analysis, VideoAnalysis) and self.analysis.url:
            return f"{self.stem}.mp4"
        return PureWindowsPath(one_line(self.analysis.source)).name

    @property
    def concepts(self) -> list[Concept]:
        """The concepts of the chosen level, in order."""
        if self.level == "high":
            return self.analysis.concepts
        return [low for high in self.analysis.concepts for low in _actions(high)]

    @property
    def is_checked(self) -> bool:
        """If nobody has said: whether a person wrote any of its captions."""
        concepts = (each for high in self.analysis.concepts for each in (high, *high.children))
        written = any(concept.caption_source == "user" for concept in concepts)
        return written if self.checked is None else self.checked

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


def _actions(step: Concept) -> list[Concept]:
    """Each with those of the step's cautions that are told during it."""
    actions = [action.model_copy() for action in step.children]
    for caution in step.cautions or () if actions else ():
        action = actions[max(bisect_right(actions, caution.start, key=lambda x: x.start) - 1, 0)]
        action.cautions = [*(action.cautions or ()), caution]
    return actions or [step]
