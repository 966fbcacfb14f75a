"""The paper's traversal, on a finished tree: from a concept's words to its vector, and back.

It reads captions alone, so it follows a person's edits, and serves trees of any checkpoint.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from conceptree.activities.types import acts_on_things, type_of
from conceptree.boundaries.grouper import Grouper
from conceptree.captions.greedy import words_of
from conceptree.captions.naming import true_titles
from conceptree.captions.title_odds import NEUTRAL
from conceptree.core.device import one_thread
from conceptree.core.hierarchy import Concept, Level, VideoAnalysis
from conceptree.encoders import minilm
from conceptree.language.negation import is_denial
from conceptree.language.numbers import is_quantity, is_unit
from conceptree.language.scripts import sentence_case
from conceptree.language.terms import terms, terms_in_order
from conceptree.observations.grid import Vectors
from conceptree.unhcle.beams import likeliest
from conceptree.unhcle.network import Padded, nested_spans
from conceptree.video.loading import shipped_model

_BEAMS, _MOST = 24, 5  # captions: those that are tried, and those that are given
_LINKS = ("add", "and", "in", "into", "make", "of", "on", "put", "the", "to", "with")
_LONGEST: dict[Level, int] = {"high": 5, "low": 8}  # words


class Regenerated(NamedTuple):
    captions: list[str]  # other wordings, with no thing in them that its captions lack
    children: list[str]  # for a step, the actions that are usual under one like it
    title: str | None  # for a step that the reader titled: its title for its present actions


@torch.inference_mode()
@one_thread()
def regenerate(video: VideoAnalysis, step: Concept, concept: Concept) -> Regenerated:
    """The concept is the step itself, or one of its actions."""
    foreign = video.language not in (None, "en")
    if foreign or not _captions([concept, *concept.children]):
        return Regenerated([], [], None)
    grouper = _grouper()
    lows, high = _abstracted(grouper, step)
    if concept is not step:
        offered = _wordings(grouper, lows[step.children.index(concept)], "low", [concept])
        return Regenerated(_others(concept, offered), [], None)
    titles = []
    if any(map(_is_told, step.children)):
        reader = shipped_model().own_reader
        steps = [_captions(each.children) for each in video.concepts]
        titles = true_titles(steps, video.concepts.index(step), video.title or "", reader)
    offered = [*titles, *_wordings(grouper, high, "high", step.children or [step])]
    title = titles[0] if titles and _is_told(step) and not step.type_name else None
    return Regenerated(_others(step, offered), _expected(grouper, high, step), title)


def _is_told(concept: Concept) -> bool:
    """Whether its caption is the model's, and rests on the speech."""
    own = concept.caption_source in ("generated", "speech")
    return own and any(x.kind == "speech" for x in concept.evidence or ())


def _others(concept: Concept, offered: Sequence[str]) -> list[str]:
    found = {terms(concept.caption): ""}
    for text in offered:
        found.setdefault(terms(text), text)
    return list(found.values())[1 : _MOST + 1]


@torch.inference_mode()
def vectors_of(step: Concept) -> Vectors:
    """The step's and then each action's. One that has no caption has zeros."""
    lows, high = _abstracted(_grouper(), step)
    named = [
        bool(_captions([step, *step.children])),
        *(bool(_captions([x])) for x in step.children),
    ]
    rows = torch.cat([high[None], lows[: len(step.children)]]).cpu().numpy()
    return np.asarray(rows * np.array(named)[:, None], np.float32)


def _grouper() -> Grouper:
    grouper = shipped_model().grouper
    assert grouper
    return grouper


def _captions(concepts: Sequence[Concept]) -> list[str]:
    return [concept.caption for concept in concepts if concept.caption_source != "none"]


def _abstracted(grouper: Grouper, step: Concept) -> tuple[Tensor, Tensor]:
    """OCA: each action's low concept, and the step's high one."""
    texts = [" ".join(_captions([x]) or _captions([step])) for x in step.children or [step]]
    spans = nested_spans([[len(texts)]], 1, grouper.mean.device)
    found = grouper.network.observe(grouper.observations([minilm.embed_sentences(texts)]), spans)
    return found.low.values[0], found.high.values[0, 0]


def _wordings(grouper: Grouper, vector: Tensor, level: Level, of: Sequence[Concept]) -> list[str]:
    """CIR, held to these concepts' words. An act is joined only to a thing that it is done to."""
    known = [x for x in _captions(of) if not any(map(is_denial, x.split()))]
    if not known:
        return []
    said = terms(" ".join(known))
    done = frozenset[tuple[str, str]]().union(*(acts_on_things(type_of(x, "low")) for x in known))
    handled = {thing for _, thing in done}
    found = []
    allowed = _allowed(grouper, said | NEUTRAL, words_of(" ".join(known)))
    for text in _told(grouper, vector, level, allowed):
        claimed = acts_on_things(type_of(text, "low"))
        neutral = level == "high" and terms(text.split()[0]) <= NEUTRAL
        if claimed and (claimed <= done or (neutral and {x for _, x in claimed} <= handled)):
            found.append(sentence_case(text) if level == "high" else text)
    return found


def _expected(grouper: Grouper, high: Tensor, step: Concept) -> list[str]:
    """ICA reads the step's caption, CR unrolls low concepts from it, and CIR words each."""
    network, one = grouper.network, torch.ones(1, dtype=torch.long, device=high.device)
    if words := words_of(" ".join(_captions([step]))):
        numbers = torch.tensor([grouper.vocabulary.encode(words)], device=high.device)
        count = len(step.children) or 1
        spans = nested_spans([[count]], numbers.shape[1] / count, high.device)
        high = (
            high + network.read(Padded(numbers, one * numbers.shape[1]), spans).high.values[0, 0]
        ) / 2
    found: dict[frozenset[str], str] = {}
    allowed = _allowed(grouper)
    for low in network.cr(Padded(high[None, None], one)).values[0]:
        offered = (x for x in _told(grouper, low, "low", allowed) if terms(x) not in found)
        if text := next(offered, None):
            found[terms(text)] = text
    return list(found.values())


def _allowed(
    grouper: Grouper, among: frozenset[str] | None = None, said: Sequence[str] = ()
) -> Tensor:
    """No figure and no "not": a concept's vector is too blurred to keep those right."""

    def may_say(word: str) -> bool:
        own = terms(word)
        exact = is_denial(word) or any(is_quantity(x) or is_unit(x) for x in own)
        known = among is None or (own <= among if own else word in _LINKS or word in said)
        return known and not exact

    allowed = [*[False] * (len(grouper.vocabulary) - len(grouper.vocabulary.words))]
    allowed += map(may_say, grouper.vocabulary.words)
    return torch.tensor(allowed, device=grouper.mean.device)


def _told(grouper: Grouper, vector: Tensor, level: Level, allowed: Tensor) -> Iterator[str]:
    for numbers in likeliest(grouper.network.cir, vector, level, allowed, _BEAMS, _LONGEST[level]):
        words = grouper.vocabulary.decode(numbers)
        said = terms_in_order(" ".join(words))
        if terms(words[-1]) and len(set(said)) == len(said):
            yield " ".join(words)
