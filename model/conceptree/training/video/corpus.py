"""What the shipped video checkpoint learns from, sorted by kind. Only the train split is read."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from pydantic import AliasChoices, BaseModel, Field

from conceptree.cooking.kitchen import VERBS, clauses
from conceptree.core.errors import ConceptreeError
from conceptree.datasets.collection import Item, is_collection, read_items, read_rows
from conceptree.language.english import words
from conceptree.language.scripts import sentences

_STILLS = "stills.jsonl"
_LONGEST_STEP = 20  # words


class Step(NamedTuple):
    """A caption for a high concept, and those of its low ones. All in plain lower-case words."""

    text: str
    parts: list[str]


class Still(BaseModel):
    image: Path
    text: str
    split: str | None = None
    video: str | None = Field(None, validation_alias=AliasChoices("video", "recording"))


class _StepWithParts(BaseModel):
    text: str
    substeps: list[str] = []


class _Recipe(BaseModel):
    steps: list[str | _StepWithParts] = []


@dataclass
class Corpus:
    filmed: list[Item] = field(default_factory=list)  # with frames and commentary
    commentaries: list[list[Step]] = field(default_factory=list)  # of items with no frames
    recipes: list[list[Step]] = field(default_factory=list)
    stills: list[Still] = field(default_factory=list)

    def captions(self) -> list[str]:
        """What pictures are matched against: all commentary, and the recipes' briefest actions."""
        parts = (part for steps in self.recipes for step in steps for part in step.parts)
        brief = {part for part in parts if len(part.split()) <= 4}
        return sorted(brief | {step.text for steps in self.commentaries for step in steps})


def read_corpus(sources: Sequence[Path]) -> Corpus:
    """A source is a collection, stills or recipes, or a folder of such files."""
    corpus = Corpus()
    for source in sources:
        if is_collection(source):
            _add_collection(corpus, source)
            files = list(source.glob(_STILLS))
        else:
            files = sorted(source.glob("*.jsonl")) if source.is_dir() else [source]
        for file in files:
            if file.name == _STILLS:
                corpus.stills += [
                    Still(
                        image=file.parent / still.image, text=plain(still.text), video=still.video
                    )
                    for still in read_rows(file, Still)
                    if still.split in (None, "train")
                ]
            else:
                recipes = read_rows(file, _Recipe)
                corpus.recipes += filter(None, map(_recipe_steps, recipes))
    needs = {
        "items with video or features, and commentary": corpus.filmed,
        "items with commentary and no frames": corpus.commentaries,
        f"a {_STILLS}": corpus.stills,
    }
    if missing := [what for what, found in needs.items() if not found]:
        raise ConceptreeError(
            "missing_training_data", f"The video preset also needs {'; '.join(missing)}."
        )
    return corpus


def plain(text: str) -> str:
    return " ".join(words(text))


def step_of(text: str) -> Step:
    return Step(plain(text), [" ".join(clause) for clause in clauses(words(text))])


def _add_collection(corpus: Corpus, folder: Path) -> None:
    for item in read_items(folder):
        if item.split in (None, "train") and item.commentary:
            _add_item(corpus, item, item.commentary)


def _add_item(corpus: Corpus, item: Item, commentary: Sequence[str]) -> None:
    if item.video or item.features:
        corpus.filmed.append(item)
    elif steps := [step_of(text) for text in commentary if 1 < len(words(text)) < _LONGEST_STEP]:
        corpus.commentaries.append(steps)


def _recipe_steps(recipe: _Recipe) -> list[Step]:
    """Only what reads like a caption: a short instruction."""
    steps = []
    for step in recipe.steps:
        if isinstance(step, str):
            steps += [step_of(text) for text in sentences(step, VERBS) if _instruction(text)]
        elif text := _instruction(step.text):
            parts = [part for part, _ in groupby(filter(None, map(_instruction, step.substeps)))]
            steps.append(Step(text, parts[:4] or [text]))
    return list({step.text: step for step in steps}.values())


def _instruction(text: str) -> str | None:
    """ "Kneads the dough." is "knead the dough"; "They are done." is none."""
    first, *rest = words(text) or [""]
    verb = next((v for v in (first, first[:-1], first[:-2]) if v in VERBS), None)
    if verb and first.removeprefix(verb) in ("", "s", "es") and 0 < len(rest) < 12:
        return " ".join([verb, *rest])
    return None
