"""Labelled transcripts. model/labels/README.md gives their format."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import AliasChoices, BaseModel, Field

from conceptree.core.errors import ConceptreeError
from conceptree.datasets.collection import ITEMS, is_collection, read_items, read_rows
from conceptree.language.tokens import spoken_words
from conceptree.media.subtitles import read_subtitles
from conceptree.reading.records import GET, Kind

LabelKind = Kind | Literal["withdrawn", "advert", "title", "step"]


class Label(NamedTuple):
    """It rests on the words from `start` up to `end`. Brackets hold an ingredient's name."""

    kind: LabelKind
    start: int
    end: int
    text: str = ""

    @property
    def plain(self) -> str:
        return without_brackets(self.text)


def without_brackets(text: str) -> str:
    return re.sub(r"[\[\]]", "", text)


class Outlined(NamedTuple):
    """A video's steps, each a title and its actions, without the speech."""

    subject: str
    steps: list[tuple[str, list[str]]]


class Labelled(NamedTuple):
    words: list[str]
    labels: list[Label]
    invented: bool = False
    commentary: Sequence[str] = ()  # its video's steps, without times

    def records(self) -> list[tuple[Kind, Label]]:
        return [(x.kind, x) for x in self.labels if x.kind in ("action", "caution", "need")]

    def steps(self) -> list[tuple[str, list[Label]]]:
        """Each step's title, with its actions."""
        steps: list[tuple[str, list[Label]]] = [("", [])]
        for label in self.labels:
            if label.kind == "step":
                steps.append((label.text, []))
            elif label.kind in ("action", "need"):
                steps[-1][1].append(label._replace(text=GET * (label.kind == "need") + label.text))
        return [step for step in steps if step[1]]

    def outline(self) -> Outlined:
        names = (self.words[x.start : x.end] for x in self.labels if x.kind == "title")
        subject = " and ".join(" ".join(unpunctuated(name)) for name in names)
        return Outlined(subject, [(title, [x.text for x in own]) for title, own in self.steps()])


def unpunctuated(words: Sequence[str]) -> list[str]:
    return [word.rstrip(",.?!;:") or word for word in words]


class Chaptered(NamedTuple):
    """A long talk, and the word at which a labeller placed each of its untimed chapters."""

    words: list[str]
    starts: dict[int, str]


class JudgedStep(BaseModel):
    """A step as the product may make it, with the titles that were offered for it, graded."""

    actions: list[str | tuple[int, int]]  # a quote is given by its place in the transcript
    title: str = ""  # the labeller's own
    good: list[str] = []
    weak: list[str] = []  # true, but not what the step is for
    false: list[str] = []


class Judged(NamedTuple):
    subject: str
    actions: list[list[str]]  # of each step
    steps: list[JudgedStep]


class _Sentence(BaseModel):
    text: str


class _Row(BaseModel):
    """A row of labels, or of any of the files that hold the transcripts."""

    name: str = Field("", validation_alias=AliasChoices("id", "title"))
    split: str = "train"
    sentences: list[str | _Sentence] = []
    steps: list[object] = []
    labels: list[Label] | None = None
    words: tuple[int, int] = (0, 0)  # the part of the transcript that was labelled
    speech: str = ""  # an invented transcript
    outline: list[tuple[str, list[str]]] = []  # of an invented video, whose subject is the name
    chapters: list[int | None] = []  # for each line of the video's commentary, its first word
    subject: str = ""
    judged: list[JudgedStep] = []


@dataclass
class Lessons:
    labelled: list[Labelled] = field(default_factory=list)
    held_out: list[Labelled] = field(default_factory=list)
    invented_outlines: list[Outlined] = field(default_factory=list)
    chaptered: list[Chaptered] = field(default_factory=list)
    judged: list[Judged] = field(default_factory=list)
    # Untimed transcripts as sentences, each with the steps that its video's commentary lists.
    commented: list[tuple[list[str], list[str]]] = field(default_factory=list)

    def outlines(self) -> list[Outlined]:
        return [*(each.outline() for each in self.labelled), *self.invented_outlines]


def read_lessons(sources: Sequence[Path]) -> Lessons:
    """A source is a collection, a file of labels or of transcripts, or a folder of such files."""
    lessons, texts, rows = Lessons(), dict[str, str](), list[_Row]()
    commentaries: dict[str, list[str]] = {}
    for source in sources:
        items = read_items(source) if is_collection(source) else []
        training = {item.id: item for item in items if item.split in (None, "train")}
        commentaries |= {name: item.commentary or [] for name, item in training.items()}
        for row in _rows(source):
            said = [x if isinstance(x, str) else x.text for x in row.sentences]
            if row.labels is not None or row.chapters or row.outline or row.judged:
                rows.append(row)
            elif not items or row.name in training:
                texts[row.name] = " ".join(said or map(str, row.steps))
                if said and items and (steps := training[row.name].commentary):
                    lessons.commented.append((said, steps))
        for item in training.values():
            if item.subtitles:
                texts.setdefault(item.id, " ".join(x.text for x in read_subtitles(item.subtitles)))
    for row in rows:
        whole = spoken_words(row.speech or texts.get(row.name, ""))
        words, commentary = _part(whole, row.words, row.name), commentaries.get(row.name, [])
        if row.labels is not None:
            labelled = Labelled(words, row.labels, bool(row.speech), commentary)
            (lessons.labelled if row.split == "train" else lessons.held_out).append(labelled)
        elif row.split != "train":
            continue
        elif row.chapters:
            lessons.chaptered.append(Chaptered(words, _placed(row, commentary)))
        elif row.outline:
            lessons.invented_outlines.append(Outlined(row.name, row.outline))
        else:
            actions = [
                [x if isinstance(x, str) else " ".join(_part(whole, x, row.name)) for x in own]
                for own in (step.actions for step in row.judged)
            ]
            lessons.judged.append(Judged(row.subject, actions, row.judged))
    if not lessons.labelled:
        raise ConceptreeError("missing_training_data", "This preset needs labelled transcripts.")
    return lessons


def _part(words: list[str], span: tuple[int, int], name: str) -> list[str]:
    if not 0 <= span[0] <= span[1] <= len(words):
        message = f"The transcript of {name} is in no source, or is shorter than its labels."
        raise ConceptreeError("missing_training_data", message)
    return words[slice(*span)]


def _placed(row: _Row, commentary: Sequence[str]) -> dict[int, str]:
    if len(row.chapters) != len(commentary):
        raise ConceptreeError(
            "missing_training_data",
            f"The labels place {len(row.chapters)} chapters in {row.name}, but its commentary has "
            f"{len(commentary)} lines.",
        )
    return {x: y for x, y in zip(row.chapters, commentary, strict=True) if x is not None}


def _rows(source: Path) -> Iterator[_Row]:
    for file in sorted(source.glob("*.jsonl")) if source.is_dir() else [source]:
        if file.name not in (ITEMS, "truth.jsonl", "actions.jsonl", "stills.jsonl"):
            yield from read_rows(file, _Row)
