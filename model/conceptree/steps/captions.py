"""A caption for every concept of a tree, from the best source that the video offers."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from conceptree.encoders import minilm
from conceptree.hierarchy import CaptionSource
from conceptree.steps import grid
from conceptree.steps.captioner import OBSERVATIONS_PER_LOW, Candidate
from conceptree.steps.footage import Footage, Seconds
from conceptree.steps.speech import said_during
from conceptree.steps.wording import VERBS, is_latin, sentences, topics, words
from conceptree.unhcle.network import Level

_LEAD = 2.0  # seconds: cooks say what they will do just before they do it
_LONGEST_QUOTE = 100  # characters


class Caption(NamedTuple):
    text: str
    source: CaptionSource
    confidence: float


Family = tuple[Caption, list[Caption]]  # a step's caption, and its actions'


def generated(
    footage: Footage, steps: Seconds, actions: Sequence[Seconds], given: Sequence[Caption] | None
) -> list[Family]:
    """From CIR. `given` are the steps' own captions, if a recipe supplies them."""
    captioner = footage.model.captioner
    lows, counts = np.concatenate(actions), [len(each) for each in actions]
    parents = np.repeat(np.arange(len(steps)), counts)
    step_words, action_words = _words_under(footage, steps), _words_under(footage, lows)
    hints = [given[parent].text if given else "" for parent in parents]
    heard = [
        f"{hint} {said}".strip() or step_words[parent]
        for hint, said, parent in zip(hints, action_words, parents, strict=True)
    ]
    # An action's few words often miss the point, so each is also heard as its whole step.
    whole = [hint or step_words[parent] for hint, parent in zip(hints, parents, strict=True)]
    concepts = captioner.concepts(_seen(footage, lows), _heard(footage, heard, whole), counts)

    if given is None:
        ranked = captioner.candidates(concepts.high.values[0], "high", step_words)
        given = _in_turn(footage, steps, ranked, "high", [])
    grounds = [
        f"{given[parent].text} {said}" for parent, said in zip(parents, action_words, strict=True)
    ]
    ranked = captioner.candidates(concepts.low.values[0], "low", grounds)
    families, taken = [], 0
    for parent, spans in zip(given, actions, strict=True):
        children = _in_turn(
            footage, spans, ranked[taken : taken + len(spans)], "low", [parent.text]
        )
        families.append((parent, children))
        taken += len(spans)
    return families


def quoted(
    footage: Footage, steps: Seconds, actions: Sequence[Seconds], given: Sequence[Caption] | None
) -> list[Family]:
    """Where the model cannot name what happens: what is said or shown, else "Part 3"."""

    def caption(span: Sequence[float], number: str) -> Caption:
        seen = footage.observations
        if said := said_during(seen.transcript, *span):
            return Caption(_shortened(said), "speech", 0.3)
        if shown := _shown_during(footage, *span):
            return Caption(_shortened(shown[0]), "screen", 0.3)
        return Caption(f"Part {number}", "none", 0.0)

    return [
        (
            given[n - 1] if given else caption(step, f"{n}"),
            [caption(span, f"{n}.{m}") for m, span in enumerate(spans, 1)],
        )
        for n, (step, spans) in enumerate(zip(steps, actions, strict=True), 1)
    ]


def _in_turn(
    footage: Footage,
    spans: Seconds,
    ranked: Sequence[Sequence[Candidate]],
    level: Level,
    parent: list[str],
) -> list[Caption]:
    """Each span's best caption that repeats neither its neighbour nor its parent."""
    chosen: list[Caption] = []
    for span, candidates in zip(spans, ranked, strict=True):
        earlier = chosen[-1:] if level == "high" else chosen
        used = [topics(text) for text in (*parent, *(caption.text for caption in earlier))]
        shown = [text for text in _shown_during(footage, *span) if _instructs(text)]
        options = [
            *(Caption(_shortened(text), "screen", 0.9) for text in shown),
            *(Caption(text, "generated", agreement) for text, agreement in candidates),
        ]
        chosen.append(next((each for each in options if topics(each.text) not in used), options[0]))
    return chosen


def _seen(footage: Footage, lows: Seconds) -> Tensor:
    picture, device = footage.model.captioner.bridge.picture, footage.model.device
    if not footage.shows_cooking:
        return torch.zeros(len(lows) * OBSERVATIONS_PER_LOW, picture.basis.shape[1], device=device)
    parts = np.concatenate([grid.even_spans(*span, OBSERVATIONS_PER_LOW) for span in lows])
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


def _instructs(text: str) -> bool:
    said = words(re.sub(r"^\W*(step\s*)?\d+\W+", "", text, flags=re.I))
    return len(said) > 1 and said[0] in VERBS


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
