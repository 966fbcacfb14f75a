"""What a caller may choose about one analysis."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field


class Options(BaseModel):
    """The options of `analyze`, the same from Python, the command line and REST."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    subtitles: Path | None = Field(None, description="A subtitle file, used in place of speech.")
    commentary: str | None = Field(None, description="A recipe's text, to align to the video.")
    use_commentary: bool = Field(False, description="Align each collection item's own commentary.")
    speech: bool = Field(True, description="Use subtitles or transcribed speech.")
    language: str | None = Field(None, description="The speech's language code; else detected.")
    detail: float = Field(1.0, ge=0.25, le=4.0, description="2 gives about twice as many concepts.")
    spans: tuple[tuple[float, float], ...] | None = Field(
        None, description="The high concepts' (start, end) seconds, if they are known."
    )
    split: str | None = Field(None, description="Of a collection, only the items of this split.")
    checkpoint: str | None = Field(None, description="A checkpoint's path or name.")
