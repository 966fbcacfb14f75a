"""What the picture, the speech and the screen each say of a recipe's steps: whether, and where."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import torch

from conceptree.boundaries import narration
from conceptree.boundaries.lattice import Floats
from conceptree.core.hierarchy import TimedText
from conceptree.encoders import frames, minilm, multilingual
from conceptree.features.joint_embedding import JointEmbedding
from conceptree.features.observed_video import ObservedVideo, Seconds
from conceptree.features.speech import Speech
from conceptree.language.codes import language_of
from conceptree.language.english import is_latin, stems, words
from conceptree.language.scripts import sentences, word_count
from conceptree.observations.grid import Vectors
from conceptree.reading.instructions import ToldAction
from conceptree.roles.probe import roles_of

Things = Callable[[str], frozenset[str]]  # the stems of what a text handles


class Thresholds(NamedTuple):
    # A step's presence by its words: a logistic regression of a video's own steps against
    # others', on YouCook2's training videos.
    things_said: float = 5.4  # for the share of its things that are said anywhere
    words_together: float = 2.0  # for the share of its words that are said in one passage
    best_match: float = 2.6  # for its likeness to the best phrase
    untold: float = -5.6  # the intercept
    # By one measure each: the value that says nothing, and the slope from there.
    paraphrase: float = 0.54  # a cosine of sentences tells little, so this errs towards present
    paraphrase_slope: float = 8.0
    seen: tuple[float, float] = (1.3, 1.5)  # deviations: more pictures match more often by chance
    pictures: tuple[float, float] = (4, 20)  # different ones, at each of those
    seen_slope: float = 1.6
    cosine: float = 0.06  # outside a kitchen; set low, since no such footage was at hand
    cosine_slope: float = 30.0
    letters: int = 4  # of a stem, that are compared: speech has "brats" for "bratwurst"
    most_words: int = 8  # a longer step is not expected to have more of its words said
    # A step's absence from the speech counts only as far as the speech tells the steps.
    instruction: float = 0.6  # for a phrase to count as one
    enough_instructions: int = 4  # such phrases, since a song or a story may have a few
    sparse: float = 0.6  # words a second: with no picture, slower speech says nothing
    steady: float = 1.2  # and quicker speech is trusted fully
    surest: float = 0.98  # that speech would have told a step which is shown
    independent_cells: int = 5  # of a step: its frames are alike, so no more count as evidence
    actions: float = 0.8  # the weight of the reader's actions, beside the speech itself
    briefest_action: float = 2.0  # cells


THRESHOLDS = Thresholds()


class StepEvidence(NamedTuple):
    cells: Floats  # (steps, cells), for lattice.Steps
    presence: Floats  # (steps,) the log likelihood ratio that it occurs at all; 0 says nothing
    narrated: bool = False


def evidence_for(
    observed: ObservedVideo,
    joint: JointEmbedding,
    steps: Sequence[str],
    cells: Seconds,
    things: Things,
    actions: Sequence[ToldAction],
) -> list[StepEvidence]:
    language = language_of([TimedText(start=0, end=0, text=step) for step in steps])
    english, found = language == "en", []
    if observed.has_siglip_frames and is_latin(" ".join(steps)):
        seen = _seen(observed, joint, steps, cells)
        # SigLIP knows enough of other languages to help in placing, but not to rule a step out.
        found.append(seen._replace(presence=seen.presence * english))
    if observed.observations.transcript:
        found.append(_heard(observed, joint, steps, cells, things if english else None))
    if actions and english and observed.english:
        found.append(_done(actions, joint, steps, cells))
    if observed.screen and english:
        matches, presence = _worded(observed.screen, joint, steps, things)
        written = narration.told_evidence(observed.screen, matches, cells)
        found.append(
            StepEvidence(written.clip(min=0), presence.clip(min=0))
        )  # most steps have none
    return found


def _heard(
    observed: ObservedVideo,
    joint: JointEmbedding,
    steps: Sequence[str],
    cells: Seconds,
    things: Things | None,
) -> StepEvidence:
    """English is compared by its words. Another language or subject is by its meaning too."""
    speech, spoken = observed.speech, observed.spoken
    if speech and things:
        matches, presence = _worded(speech, joint, steps, things)
        said = torch.from_numpy(speech.vectors).to(joint.looks.device)
        instructions = int((joint.instruction(said) > THRESHOLDS.instruction).sum())
    if spoken or not (speech and things):
        heard = (
            Speech(spoken.sentences, spoken.vectors)
            if spoken
            else Speech.of(observed.observations.transcript, multilingual.embed_sentences)
        )
        alike, likely = _paraphrased(heard, steps)
        instructions = int((roles_of(heard.vectors).instruction > THRESHOLDS.instruction).sum())
        if speech and things:
            presence = np.maximum(presence, likely)
        else:
            speech, matches, presence = heard, alike, likely
    # A song or a story leaves the steps untold, so it counts only if there is nothing else.
    pace = sum(word_count(phrase.text) for phrase in speech.phrases) / observed.length
    steadiness = np.interp(pace, (THRESHOLDS.sparse, THRESHOLDS.steady), (0, 1))
    alone = 0 if observed.has_frames else steadiness
    instructive = instructions / THRESHOLDS.enough_instructions
    would_tell = THRESHOLDS.surest * min(1.0, max(alone, instructive))
    presence = np.maximum(presence, np.log1p(would_tell * np.expm1(presence)))
    return StepEvidence(narration.told_evidence(speech, matches, cells), presence, True)


def _done(
    actions: Sequence[ToldAction], joint: JointEmbedding, steps: Sequence[str], cells: Seconds
) -> StepEvidence:
    """People speak of a thing before and after its step. An action is told when it is done."""
    least = THRESHOLDS.briefest_action * (cells[0, 1] - cells[0, 0])
    lines = [
        TimedText(start=x.start, end=max(x.end, x.start + least), text=x.caption.text)
        for x in actions
    ]
    told = Speech(lines, minilm.embed_sentences([line.text for line in lines]))
    matches = narration.step_matches(told, steps, minilm.embed_sentences(steps), joint)
    evidence = THRESHOLDS.actions * narration.told_evidence(told, matches, cells)
    return StepEvidence(evidence, np.zeros(len(steps)))


def _worded(
    speech: Speech, joint: JointEmbedding, steps: Sequence[str], things: Things
) -> tuple[Vectors, Floats]:
    """How well each step matches each phrase, and its presence."""

    def cut(whole: frozenset[str]) -> set[str]:
        return {stem[: THRESHOLDS.letters] for stem in whole}

    def share(wanted: set[str], said: set[str]) -> float:
        most = THRESHOLDS.most_words
        return (min(len(wanted & said), most) + 0.5) / (min(len(wanted), most) + 1)

    texts = [" ".join(words(step)) for step in steps]
    matches = narration.step_matches(speech, texts, minilm.embed_sentences(texts), joint)
    phrases = [cut(stems(phrase.text)) for phrase in speech.phrases]
    passages = [set().union(*phrases[n : n + 3]) for n in range(len(phrases))]
    anywhere = set().union(*phrases)
    said = [share(cut(things(step)), anywhere) for step in steps]
    together = [max(share(own, x) for x in passages) for own in map(cut, map(stems, steps))]
    weights = THRESHOLDS.things_said, THRESHOLDS.words_together, THRESHOLDS.best_match
    return matches, np.dot(weights, [said, together, matches.max(1)]) + THRESHOLDS.untold


def _paraphrased(speech: Speech, steps: Sequence[str]) -> tuple[Vectors, Floats]:
    """The same in any two languages, by each step's best sentence."""
    parts = [sentences(step) for step in steps]
    alike = multilingual.embed_sentences([x for step in parts for x in step]) @ speech.vectors.T
    matches = np.maximum.reduceat(alike, np.cumsum([0, *map(len, parts[:-1])]))
    return matches, THRESHOLDS.paraphrase_slope * (matches.max(1) - THRESHOLDS.paraphrase)


def _seen(
    observed: ObservedVideo, joint: JointEmbedding, steps: Sequence[str], cells: Seconds
) -> StepEvidence:
    device = joint.looks.device
    texts = frames.embed_texts([" ".join(words(step)) for step in steps])
    shown = observed.pictures(cells)
    pictures = joint.picture(torch.from_numpy(shown).to(device))
    usual = joint.looks @ pictures.T
    spread, mean = torch.std_mean(usual, dim=0)
    own = joint.picture_text(torch.from_numpy(texts).to(device)) @ pictures.T
    standing, others = (((x - mean) / spread).double().cpu().numpy() for x in (own, usual))
    # All of a recipe's steps suit its kitchen, so each is set against the others too.
    contrast = standing - (standing.mean(0) + standing.mean(1, keepdims=True)) / 2
    weight = min(1.0, THRESHOLDS.independent_cells * len(steps) / len(cells))
    # Any text suits one of many frames, so its best is set against the best of usual captions.
    best = (standing.max(1) - others.max(1).mean()) / others.max(1).std()
    changes = 1 - (observed.frames[1:] * observed.frames[:-1]).sum(1) > observed.same_picture
    by_chance = np.interp(1 + changes.sum(), THRESHOLDS.pictures, THRESHOLDS.seen)
    presence = THRESHOLDS.seen_slope * (best - by_chance)
    if not observed.scenes:  # outside a kitchen, any text that is not of cooking stands out
        cosines = (texts @ shown.T).max(1)
        presence = np.minimum(presence, THRESHOLDS.cosine_slope * (cosines - THRESHOLDS.cosine))
    return StepEvidence(weight * contrast, presence)
