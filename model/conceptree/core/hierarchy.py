"""The result of an analysis: a tree of concepts over a video or a game."""

from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

Level = Literal["high", "low"]  # steps, and their actions
CaptionSource = Literal[
    "generated", "commentary", "speech", "screen", "moves", "user", "concept_type", "none"
]

# Seconds in a video, plies in a game. Plies stay integers in JSON.
Position = Annotated[int | float, Field(ge=0)]
Probability = Annotated[float, Field(ge=0, le=1)]


class Record(BaseModel):
    """A JSON record whose fields with defaults are still always present in output."""

    model_config = ConfigDict(json_schema_serialization_defaults_required=True, allow_inf_nan=False)


def _absent(value: object) -> bool:
    return value is None


class Notice(Record):
    """A warning or an error: a stable code, and a message for a person."""

    code: str
    message: str


class Evidence(Record):
    """What a caption rests on: a stretch of the video, and its words or what was seen in it."""

    kind: Literal["speech", "screen", "recipe", "chapter", "picture"]
    start: float
    end: float
    text: str


class Caution(Record):
    """What one is told not to do, or to watch for, and the second at which that is told."""

    text: str
    start: float


class Concept(Record):
    """A half-open span with a caption. The children of a high concept tile it."""

    id: str
    start: Position
    end: Position
    caption: str
    caption_source: CaptionSource
    confidence: Probability
    concept_type: str = Field(description="The same wherever the concept recurs.")
    children: list["Concept"] = []
    evidence: list[Evidence] | None = Field(
        None, exclude_if=_absent, description="Video: what the caption rests on."
    )
    cautions: list[Caution] | None = Field(
        None, exclude_if=_absent, description="Video: what not to do here, or to watch for."
    )
    key_frame: float | None = Field(
        None, exclude_if=_absent, description="Video: the second that shows the concept best."
    )
    picture: float | Literal["none"] | None = Field(
        None, exclude_if=_absent, description="The second that a person chose as its key frame."
    )
    thumbnail: str | None = Field(
        None, exclude_if=_absent, description="Video, over REST: the address of its picture."
    )
    type_name: str | None = Field(
        None, exclude_if=_absent, description="In a library: its type's name, shown as `caption`."
    )
    own_caption: str | None = Field(
        None, exclude_if=_absent, description="With `type_name`: the caption under that name."
    )
    shared_with: list[str] | None = Field(
        None, exclude_if=_absent, description="Chess: other openings that use these moves."
    )

    @model_validator(mode="after")
    def _children_tile(self) -> Self:
        if self.end <= self.start:
            raise ValueError(f"concept {self.id} must end after it starts")
        if any(child.children for child in self.children):
            raise ValueError(f"concept {self.id} is more than two levels deep")
        starts = [child.start for child in self.children]
        ends = [child.end for child in self.children]
        if self.children and [*starts, self.end] != [self.start, *ends]:
            raise ValueError(f"the children of concept {self.id} must cover it with no gap")
        return self


class Analysis(Record):
    """What videos and games share. Every result is a VideoAnalysis or a GameAnalysis."""

    schema_version: Literal[1] = 1
    kind: Literal["video", "chess"]
    source: str
    checkpoint: str
    unit: Literal["second", "ply"]
    length: Position
    warnings: list[Notice] = []
    concepts: list[Concept]

    @model_validator(mode="after")
    def _concepts_in_order(self) -> Self:
        for before, after in pairwise(self.concepts):
            if after.start < before.end:
                raise ValueError(f"concept {after.id} starts before concept {before.id} ends")
        if self.concepts and self.concepts[-1].end > self.length:
            raise ValueError(f"concept {self.concepts[-1].id} ends after the {self.kind} does")
        ids = [concept.id for high in self.concepts for concept in (high, *high.children)]
        if len(set(ids)) < len(ids):
            raise ValueError("two concepts have the same id")
        return self


class TimedText(Record):
    """A line that was spoken, or shown on screen."""

    start: float
    end: float
    text: str


class Ingredient(Record):
    """Something that goes into the dish."""

    name: str = Field(description="In the speaker's or the recipe's words.")
    text: str = Field(description="The line as it was given, less its bullet, or as it was said.")
    start: float | None = Field(description="The second at which it is first used, if known.")
    amount: int | float | None = Field(None, description="Null for a range, which `text` keeps.")
    unit: str | None = None


class RecipeTimes(Record):
    """How long a recipe says that it takes, in seconds."""

    prep: int | None = None
    cook: int | None = None
    total: int | None = None


class VideoAnalysis(Analysis):
    """A video's steps and actions."""

    kind: Literal["video"] = "video"
    unit: Literal["second"] = "second"
    transcript: list[TimedText] = []
    language: str | None = Field(None, description="The transcript's language, where known.")
    screen_text: list[TimedText] = []
    unmatched_commentary: list[str] = Field(
        [], description="Given steps that were not found, or that edits left without a step."
    )
    commentary: list[str] = Field([], description="If a recipe was used: its steps, in its order.")
    title: str | None = Field(None, description="That recipe's title, else one that is said.")
    url: str | None = Field(None, exclude_if=_absent, description="For a link: the video's page.")
    cover: str | None = Field(
        None, exclude_if=_absent, description="For a link: the address of the site's picture of it."
    )
    servings: str | None = Field(None, description="Such as `4` or `12 muffins`.")
    times: RecipeTimes | None = Field(None, exclude_if=_absent, description="The recipe's own.")
    ingredients: list[Ingredient] = []


class Opening(Record):
    """An opening's name in Lichess's spelling, reached after `ply` half-moves."""

    eco: str
    name: str
    family: str
    variation: str | None
    ply: int
    confidence: Probability


class NextMove(Record):
    """A move that leads to a position on one of the book's named lines."""

    san: str
    opening: Opening | None = Field(description="The opening's name once the move is played.")


class NearName(Record):
    """The named position that an unnamed one resembles most. It is not the game's name."""

    eco: str
    name: str
    differences: int = Field(description="How many pieces and pawns stand differently.")
    moves: list[str] = Field(description="A way to the named position.")


class SharedLine(Record):
    """A line of another opening that plays a game's group or manoeuvre, in a like position."""

    ply: int = Field(description="The half-moves played in the game, the manoeuvre's included.")
    manoeuvre: str = Field(description="What it is called; for a whole group, its moves.")
    name: str
    moves: list[str]


class Note(Record):
    """What a PGN says after `ply` half-moves."""

    ply: int
    nags: list[int] = Field([], description="Marks as PGN numbers them: 1 is !, 2 is ?, 4 is ??.")
    comment: str = ""
    commands: dict[str, str] = Field({}, description="Such as `clk` and `eval`, as written.")


class SideLine(Record):
    """Moves that could have been played after `start` half-moves of the line that it leaves."""

    parent: int | None = Field(description="That line's index in `side_lines`; null: the main one.")
    start: int
    moves: list[str] = []
    notes: list[Note] = []


class GameAnalysis(Analysis):
    """A game's opening, variations and groups of moves."""

    kind: Literal["chess"] = "chess"
    unit: Literal["ply"] = "ply"
    game: int = Field(1, description="The game's place in its file, from 1.")
    moves: list[str] = Field(description="The main line in English SAN.")
    tags: dict[str, str] = {}
    result: str | None = Field(None, description="1-0, 0-1 or 1/2-1/2, as tagged or as written.")
    opening: Opening | None
    trail: list[Opening] = Field([], description="Each named position on the way, in order.")
    candidates: list[Opening] = Field([], description="The three likeliest labels, best first.")
    left_theory: int | None = Field(
        None,
        description="Index in `moves` of the first move after the last position on a named line.",
    )
    next_moves: list[NextMove] = Field([], description="The book's moves from the last position.")
    nearest: NearName | None = Field(None, description="For a last position that has no name.")
    shared_lines: list[SharedLine] = Field([], description="The lines behind `shared_with`.")
    notes: list[Note] = Field([], description="Comments, marks and clocks of the main line.")
    side_lines: list[SideLine] = []
    evaluations: list[float | None] = Field(
        [],
        description="The PGN's `%eval` after each move, in pawns for White; a forced mate is ±100. "
        "Empty if the PGN gives none.",
    )
    error: Notice | None = Field(
        None, exclude_if=_absent, description="The bad move at which reading stopped."
    )
    text: str | None = Field(
        None, exclude_if=_absent, description="After a bad move in any line: the game as written."
    )


class Failure(Record):
    """An input that gave no analysis."""

    source: str
    error: Notice
