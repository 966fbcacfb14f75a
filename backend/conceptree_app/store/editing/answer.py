"""A result of the model's, as a revision stores it."""

from typing import Annotated, Any

from pydantic import BaseModel, Field

from conceptree.core.hierarchy import Caution, Concept, GameAnalysis, VideoAnalysis

Span = tuple[float, float]


class Answer(BaseModel):
    """A result of the model's, and what is needed to tell later which parts of a tree are its."""

    options: dict[str, Any]
    result: Annotated[VideoAnalysis | GameAnalysis, Field(discriminator="kind")]
    # The model's steps and lists of actions, as they were cut to fit around the corrections.
    # None where there were no corrections.
    fitted_steps: list[Concept] | None = None
    fitted_actions: list[list[Concept]] = []
    kept: list[Span] = []  # the steps that stayed
    kept_lines: dict[str, str] = {}  # by their ids, the recipe's lines that those stand for
    cleared: list[Span] = []  # where a person had taken steps away
    written: list[str] = []  # the texts of a person's own ingredients
    dropped: list[str] = []  # the names of those that they took away
    settled_cautions: list[Caution] = []  # the model's that were kept, corrected or taken away

    @property
    def steps(self) -> list[Concept]:
        """The model's part of the tree. A refined result may cover more."""
        return self.result.concepts if self.fitted_steps is None else self.fitted_steps
