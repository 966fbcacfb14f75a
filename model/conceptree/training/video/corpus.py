"""What the shipped video checkpoint learns from, sorted by kind. Only the train split is read."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from pydantic import AliasChoices, BaseModel, Field

from conceptree.cooking.kitchen import VERBS, clauses
from conceptree.core.errors import ConceptreeError
from conceptree.datasets.collection import Item, is_collection, read_items, read_rows
from conceptree.language.english import words
from conceptree.language.scripts import sentences

_STILLS = "stills.jsonl"
_BRIEF, _LONGEST_STEP = 4, 20  # words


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
    commentary: list[str] = field(default_factory=list)  # of items with no frames, in plain words
    actions: set[str] = field(default_factory=set)  # of recipes, likewise
    stills: list[Still] = field(default_factory=list)

    def captions(self) -> list[str]:
        """What pictures are matched against: all commentary, and the recipes' briefest actions."""
        return sorted({*self.commentary, *(x for x in self.actions if len(x.split()) <= _BRIEF)})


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
                        image=file.parent / still.image, text=_plain(still.text), video=still.video
                    )
                    for still in read_rows(file, Still)
                    if still.split in (None, "train")
                ]
            else:
                recipes = read_rows(file, _Recipe)
                corpus.actions.update(*map(_actions, recipes))
    needs = {
        "items with video or features, and commentary": corpus.filmed,
        "items with commentary and no frames": corpus.commentary,
        f"a {_STILLS}": corpus.stills,
    }
    if missing := [what for what, found in needs.items() if not found]:
        raise ConceptreeError(
            "missing_training_data", f"The video preset also needs {'; '.join(missing)}."
        )
    return corpus


def _plain(text: str) -> str:
    return " ".join(words(text))


def _add_collection(corpus: Corpus, folder: Path) -> None:
    for item in read_items(folder):
        if item.split not in (None, "train") or not item.commentary:
            continue
        if item.video or item.features:
            corpus.filmed.append(item)
        else:
            steps = (text for text in item.commentary if 1 < len(words(text)) < _LONGEST_STEP)
            corpus.commentary += map(_plain, steps)


def _actions(recipe: _Recipe) -> list[str]:
    """Only what reads like a caption: a short instruction. A step that recurs counts once."""
    steps: dict[str, list[str]] = {}
    for step in recipe.steps:
        if isinstance(step, str):
            for text in filter(_instruction, sentences(step, VERBS)):
                steps[_plain(text)] = [" ".join(clause) for clause in clauses(words(text))]
        elif whole := _instruction(step.text):
            parts = [part for part, _ in groupby(filter(None, map(_instruction, step.substeps)))]
            steps[whole] = parts[:4] or [whole]
    return [action for parts in steps.values() for action in parts]


def _instruction(text: str) -> str | None:
    """ "Kneads the dough." is "knead the dough"; "They are done." is none."""
    first, *rest = words(text) or [""]
    verb = next((v for v in (first, first[:-1], first[:-2]) if v in VERBS), None)
    if verb and first.removeprefix(verb) in ("", "s", "es") and 0 < len(rest) < 12:
        return " ".join([verb, *rest])
    return None
