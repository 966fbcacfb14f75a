"""A caption for every concept of a tree, from the best source that the video offers."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from conceptree.encoders import minilm
from conceptree.hierarchy import CaptionSource
from conceptree.steps import grid
from conceptree.steps.captioner import OBSERVATIONS_PER_LOW, Candidate, Ground
from conceptree.steps.footage import Footage, Seconds
from conceptree.steps.speech import said_during
from conceptree.steps.wording import instructs, is_latin, sentences, topics

_LEAD = 2.0  # seconds: cooks say what they will do just before they do it
_OTHER_STEP, _OTHER_ACTION = 0.25, 0.2  # in 1 - cosine between two captions
_OTHER_SCENE = 0.18  # between two mean frames
_LONGEST_QUOTE = 100  # characters


class Caption(NamedTuple):
    text: str
    source: CaptionSource
    confidence: float


class Family(NamedTuple):
    """A step's caption, and its actions with theirs."""

    caption: Caption
    actions: Seconds
    children: list[Caption]


def generated(
    footage: Footage,
    actions: Sequence[Seconds],
    given: Sequence[Caption] | None,
    join_at_detail: float | None = None,
) -> list[Family]:
    """From CIR, for each step's actions. `given` are the steps' captions, if a recipe has them.

    With `join_at_detail`, steps that touch and would be called the same become one.
    """
    steps = spans_of(actions)
    captioner = footage.model.captioner
    lows, counts = np.concatenate(actions), [len(each) for each in actions]
    parents = np.repeat(np.arange(len(steps)), counts)
    step_words = [caption.text for caption in given] if given else _words_under(footage, steps)
    # An action's few words often miss the point, so each is also heard as its whole step.
    whole = [step_words[parent] for parent in parents]
    own = _words_under(footage, lows)
    heard = _heard(footage, [part or step for part, step in zip(own, whole, strict=True)], whole)
    concepts = captioner.concepts(_seen(footage, lows, OBSERVATIONS_PER_LOW), heard, counts)

    if given is None:
        everywhere = topics(" ".join(step_words))
        grounds = [
            Ground(said, everywhere, picture)
            for said, picture in zip(step_words, _seen(footage, steps), strict=True)
        ]
        ranked = captioner.candidates(concepts.high.values[0], "high", grounds)
        options = [_options(footage, *pair) for pair in zip(steps, ranked, strict=True)]
        if join_at_detail:
            firsts = _firsts(footage, steps, options, _OTHER_STEP / join_at_detail)
            if len(firsts) < len(steps):
                runs = pairwise([*firsts, len(steps)])
                return generated(footage, [np.concatenate(actions[a:b]) for a, b in runs], None)
        given = []
        for each in options:
            given.append(_best(each, given[-1:]))
    grounds = [
        Ground(said, topics(f"{given[parent].text} {step_words[parent]}"), picture)
        for parent, said, picture in zip(parents, own, _seen(footage, lows), strict=True)
    ]
    drawn = iter(captioner.candidates(concepts.low.values[0], "low", grounds))
    return [
        _family(footage, caption, spans, [_options(footage, span, next(drawn)) for span in spans])
        for caption, spans in zip(given, actions, strict=True)
    ]


def quoted(
    footage: Footage, actions: Sequence[Seconds], given: Sequence[Caption] | None
) -> list[Family]:
    """Where the model cannot name what happens: what is said or shown, else "Part 3"."""

    def caption(span: Sequence[float], number: str) -> Caption:
        if said := said_during(footage.observations.transcript, *span):
            return Caption(_shortened(said), "speech", 0.3)
        if shown := _shown_during(footage, *span):
            return Caption(_shortened(shown[0]), "screen", 0.3)
        return Caption(f"Part {number}", "none", 0.0)

    return [
        Family(
            given[n - 1] if given else caption(step, f"{n}"),
            spans,
            [caption(span, f"{n}.{m}") for m, span in enumerate(spans, 1)],
        )
        for n, (step, spans) in enumerate(zip(spans_of(actions), actions, strict=True), 1)
    ]


def spans_of(actions: Sequence[Seconds]) -> Seconds:
    """The steps that these actions tile."""
    return np.array([(each[0, 0], each[-1, 1]) for each in actions])


def _options(footage: Footage, span: Sequence[float], ranked: Sequence[Candidate]) -> list[Caption]:
    """Best first: an instruction on screen, then what CIR wrote."""
    shown = [_shortened(text) for text in _shown_during(footage, *span) if instructs(text)]
    return [
        *(Caption(text, "screen", 0.9) for text in shown),
        *(Caption(text, "generated", agreement) for text, agreement in ranked),
    ]


def _family(
    footage: Footage, parent: Caption, spans: Seconds, options: Sequence[Sequence[Caption]]
) -> Family:
    """Neighbours that the model would call the same are one action."""
    firsts = _firsts(footage, spans, options, _OTHER_ACTION)
    children: list[Caption] = []
    for first in firsts:
        children.append(_best(options[first], children, parent))
    starts = spans[firsts, 0]
    return Family(parent, np.stack([starts, np.append(starts[1:], spans[-1, 1])], axis=1), children)


def _firsts(
    footage: Footage, spans: Seconds, options: Sequence[Sequence[Caption]], least_change: float
) -> list[int]:
    """The spans that follow a gap, show another scene, or whose best caption is new."""
    vectors = footage.model.captioner.caption_vectors([each[0].text for each in options])
    pictures = footage.pictures(spans) if footage.legible else np.ones((len(spans), 1))
    firsts = [0]
    for index in range(1, len(spans)):
        new = 1 - vectors[index] @ vectors[firsts[-1]] > least_change
        elsewhere = 1 - pictures[index] @ pictures[index - 1] > _OTHER_SCENE
        if new or elsewhere or spans[index, 0] > spans[index - 1, 1]:
            firsts.append(index)
    return firsts


def _best(
    options: Sequence[Caption], earlier: Sequence[Caption], parent: Caption | None = None
) -> Caption:
    """None of the earlier captions, and the parent's only if nothing else comes close."""
    used, above = [topics(each.text) for each in earlier], parent and topics(parent.text)

    def worth(option: Caption) -> tuple[bool, float]:
        about = topics(option.text)
        return about not in used, option.confidence * (0.55 if about == above else 1)

    return max(options, key=worth)


def _seen(footage: Footage, spans: Seconds, parts_each: int = 1) -> Tensor:
    picture, device = footage.model.captioner.bridge.picture, footage.model.device
    if not footage.shows_cooking:
        return torch.zeros(len(spans) * parts_each, picture.basis.shape[1], device=device)
    parts = np.concatenate([grid.even_spans(*span, parts_each) for span in spans])
    seen: Tensor = picture(torch.from_numpy(footage.pictures(parts)).to(device))
    return seen


def _heard(footage: Footage, *readings: Sequence[str]) -> Tensor:
    """Each reading gives one of a low concept's observations."""
    meaning, device = footage.model.captioner.bridge.meaning, footage.model.device
    texts = [text for each in zip(*readings, strict=True) for text in each]
    distinct = sorted(set(texts) - {""})
    vectors = meaning(torch.from_numpy(minilm.embed_sentences(distinct)).to(device))
    rows = {"": vectors.new_zeros(vectors.shape[1]), **dict(zip(distinct, vectors, strict=True))}
    return torch.stack([rows[text] for text in texts])


def _words_under(footage: Footage, spans: Seconds) -> list[str]:
    """The English that is spoken or shown during each span."""
    spoken = footage.speech.phrases if footage.speech else []
    return [
        " ".join(
            [
                said_during(spoken, start - _LEAD, end),
                *filter(is_latin, _shown_during(footage, start, end)),
            ]
        ).strip()
        for start, end in spans
    ]


def _shown_during(footage: Footage, start: float, end: float) -> list[str]:
    """Text on screen that belongs to this span, the longest shown first."""
    lines = [
        (min(end, line.end) - max(start, line.start), line)
        for line in footage.observations.screen_text
    ]
    return [
        line.text
        for shared, line in sorted(lines, key=lambda pair: -pair[0])
        if shared >= min(end - start, line.end - line.start) / 2
    ]


def _shortened(text: str) -> str:
    """Whole sentences while they fit, else whole words."""
    first, *rest = sentences(" ".join(text.split())) or [""]
    for sentence in rest:
        if len(first) + len(sentence) >= _LONGEST_QUOTE:
            break
        first += f" {sentence}"
    if len(first) <= _LONGEST_QUOTE:
        return first
    return first[:_LONGEST_QUOTE].rsplit(" ", 1)[0] + "…"
