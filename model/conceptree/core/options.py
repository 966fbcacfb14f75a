"""What a caller may choose about one analysis, from Python, the command line or REST."""

from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, NonNegativeFloat


def _forwards(span: tuple[float, float]) -> tuple[float, float]:
    if span[1] <= span[0]:
        raise ValueError(f"the span from {span[0]:g} to {span[1]:g} s must end after it starts")
    return span


Span = Annotated[tuple[NonNegativeFloat, NonNegativeFloat], AfterValidator(_forwards)]


class AnalysisOptions(BaseModel):
    """The options of `conceptree analyze` that apply to one file."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    commentary: str | None = Field(
        None, description='A recipe to align to the video, or its chapters as "0:00 Intro" lines.'
    )
    speech: bool = Field(True, description="Use subtitles or transcribed speech.")
    language: str | None = Field(
        None, max_length=35, description="The speech's language code; else detected."
    )
    detail: float = Field(1.0, ge=0.25, le=4.0, description="2 gives about twice as many concepts.")
    steps: int | None = Field(None, ge=1, le=200, description="How many steps to find.")
    spans: tuple[Span, ...] | None = Field(
        None, max_length=10_000, description="The high concepts' [start, end] seconds, if known."
    )
    checkpoint: str | None = Field(None, description="An id from /checkpoints.")


class Options(AnalysisOptions):
    """Those, and the options that concern local files and collections."""

    subtitles: Path | None = Field(None, description="A subtitle file, used in place of speech.")
    use_commentary: bool = Field(False, description="Align each collection item's own commentary.")
    split: str | None = Field(None, description="Of a collection, only the items of this split.")
