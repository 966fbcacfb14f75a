"""A caption for every concept of a tree, from the best source that the video offers."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from conceptree.boundaries.lattice import Floats
from conceptree.captions.caption import Caption, Family, spans_of
from conceptree.captions.captioner import Candidate, Ground
from conceptree.captions.quotes import shortened
from conceptree.cooking.wording import VERBS, instructs
from conceptree.encoders import siglip
from conceptree.language.english import topics
from conceptree.observations import grid
from conceptree.observations.footage import Seconds
from conceptree.video.shipped.senses import Scene, abstracted, seen_in, words_under

# What sets two concepts apart, in 1 - cosine: between their captions, or between their pictures.
_OTHER_STEP, _OTHER_ACTION = np.array([0.25, 0.18]), np.array([0.15, 0.07])
_GUESS = 0.2  # a caption with less confidence is no reason to start a concept
_CHECKED, _TRUST = 6, 7  # see `_checked`
_ACTS = topics(" ".join(VERBS))


def step_captions(
    scene: Scene, actions: Sequence[Seconds], join_at_detail: float | None
) -> tuple[list[Seconds], list[Caption]]:
    """Each step's actions, and its caption from CIR.

    With `join_at_detail`, steps that touch and would be called the same become one.
    """
    options = _step_options(scene, actions, range(len(actions)))
    if join_at_detail:
        firsts = _firsts(scene, spans_of(actions), options, _OTHER_STEP / join_at_detail)
        runs = list(pairwise([*firsts, len(actions)]))
        actions = [np.concatenate(actions[a:b]) for a, b in runs]
        joined = [number for number, (a, b) in enumerate(runs) if b - a > 1]
        fresh = dict(zip(joined, _step_options(scene, actions, joined), strict=True))
        options = [fresh.get(number, options[first]) for number, first in enumerate(firsts)]
    if scene.footage.scenes and not scene.tells_cooking and not scene.footage.draft:
        options = list(map(_checked, options, scene.footage.pictures(spans_of(actions))))
    chosen: list[Caption] = []
    for each in options:
        chosen.append(_best(each, chosen[-3:]))
    return list(actions), chosen


def generated(scene: Scene, actions: Sequence[Seconds], parents: Sequence[Caption]) -> list[Family]:
    """The actions' captions from CIR. Each leans to its step's words, to read as a part of it."""
    steps, lows = spans_of(actions), np.concatenate(actions)
    contexts = [
        topics(f"{parent.text} {said}")
        for parent, said, spans in zip(parents, words_under(scene, steps), actions, strict=True)
        for _ in spans
    ]
    grounds = list(map(Ground, words_under(scene, lows), contexts, seen_in(scene, lows)))
    # A generated caption is not heard again: the actions would only echo it, with false confidence.
    recipe = [parent.text for parent in parents if parent.source == "commentary"]
    concepts = abstracted(scene, actions, recipe)
    drawn = iter(scene.captioner.candidates(concepts.low.values[0], "low", grounds))
    return [
        _family(scene, parent, spans, [_options(scene, span, next(drawn)) for span in spans])
        for parent, spans in zip(parents, actions, strict=True)
    ]


def _step_options(
    scene: Scene, actions: Sequence[Seconds], wanted: Sequence[int]
) -> list[list[Caption]]:
    if not wanted:
        return []
    steps = spans_of(actions)
    said, seen = words_under(scene, steps), seen_in(scene, steps)
    everywhere = topics(" ".join(said))
    grounds = [Ground(said[n], everywhere, seen[n]) for n in wanted]
    concepts = abstracted(scene, actions).high.values[0, list(wanted)]
    ranked = scene.captioner.candidates(concepts, "high", grounds)
    return [_options(scene, steps[n], each) for n, each in zip(wanted, ranked, strict=True)]


def _options(scene: Scene, span: Sequence[float], ranked: Sequence[Candidate]) -> list[Caption]:
    """Best first: an instruction on screen, then what CIR wrote."""
    shown = [shortened(x.text) for x in scene.footage.shown_during(*span) if instructs(x.text)]
    return [
        *(Caption(text, "screen", 0.9) for text in shown),
        *(Caption(text, "generated", agreement) for text, agreement in ranked),
    ]


def _checked(options: Sequence[Caption], picture: grid.Vectors) -> list[Caption]:
    """The best few, weighed by how well SigLIP finds that each suits the picture."""
    if options[0].source == "screen":
        return list(options)
    best = options[:_CHECKED]
    fit = siglip.embed_texts([option.text for option in best]) @ picture
    return [
        option._replace(confidence=min(1.0, option.confidence * float(weight)))
        for option, weight in zip(best, np.exp(_TRUST * (fit - fit.mean())), strict=True)
    ]


def _family(
    scene: Scene, parent: Caption, spans: Seconds, options: Sequence[Sequence[Caption]]
) -> Family:
    """Neighbours that the model would call the same are one action."""
    above = topics(parent.text)
    known = above | topics(words_under(scene, spans_of([spans]))[0]) | _ACTS

    def as_part(option: Caption) -> Caption:
        """Less sure for each thing that its step never names, and for a mere repeat of the step."""
        if option.source != "generated":
            return option
        about = topics(option.text)
        doubt = 0.8 ** len(about - known) * (0.6 if about == above else 1)
        return option._replace(confidence=option.confidence * doubt)

    firsts = _firsts(scene, spans, options, _OTHER_ACTION)
    children: list[Caption] = []
    for first, stop in pairwise([*firsts, len(spans)]):
        children.append(_best([as_part(x) for each in options[first:stop] for x in each], children))
    if len(children) == 1 and children[0].confidence < _GUESS:
        children = [parent]
    starts = spans[firsts, 0]
    return Family(parent, np.stack([starts, np.append(starts[1:], spans[-1, 1])], axis=1), children)


def _firsts(
    scene: Scene, spans: Seconds, options: Sequence[Sequence[Caption]], least: Floats
) -> list[int]:
    """The spans that follow a gap, show another scene, or whose best caption is new."""
    vectors = scene.captioner.caption_vectors([each[0].text for each in options])
    pictures = (
        scene.footage.pictures(spans)
        if scene.footage.has_siglip_frames
        else np.ones((len(spans), 1))
    )
    firsts = [0]
    for index in range(1, len(spans)):
        new = 1 - vectors[index] @ vectors[firsts[-1]] > least[0]
        new &= options[index][0].confidence > _GUESS
        elsewhere = 1 - pictures[index] @ pictures[index - 1] > least[1]
        if new or elsewhere or spans[index, 0] > spans[index - 1, 1]:
            firsts.append(index)
    return firsts


def _best(options: Sequence[Caption], earlier: Sequence[Caption]) -> Caption:
    """The most confident that says something other than the earlier ones."""
    used = [topics(each.text) for each in earlier]

    def worth(option: Caption) -> tuple[bool, float]:
        about = topics(option.text)
        new = not any(about <= other or (other and other <= about) for other in used)
        return new, option.confidence

    return max(options, key=worth)
