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
from conceptree.roles.probe import roles_of

Things = Callable[[str], frozenset[str]]  # the stems of what a text handles

# Logistic regressions of a video's own steps against others', on YouCook2's training videos.
_THINGS_SAID, _WORDS_TOGETHER, _BEST_MATCH, _UNTOLD = 5.4, 2.0, 2.6, -5.6
_PARAPHRASE_SLOPE, _PARAPHRASE = 8.0, 0.54  # a cosine tells little, so this errs towards present
_SEEN_SLOPE, _SEEN = 1.6, 1.5  # stills give 1.1, but footage has more frames to match by chance
_COSINE_SLOPE, _COSINE = 30.0, 0.06  # set low, since no other kind of footage was at hand
_LETTERS = 4  # of a stem, that are compared: speech has "brats" for "bratwurst", and is misheard
_MOST_WORDS = 8  # a longer step is not expected to have more of its words said
_INSTRUCTION, _ENOUGH_INSTRUCTIONS = 0.6, 4  # phrases, for speech to be taken as telling the steps
_SPARSE, _STEADY = 0.6, 1.2  # words a second
_SUREST = 0.98  # that speech would have told a step which is shown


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
) -> list[StepEvidence]:
    language = language_of([TimedText(start=0, end=0, text=step) for step in steps])
    english, found = language == "en", []
    if observed.has_siglip_frames and is_latin(" ".join(steps)):
        seen = _seen(observed, joint, steps, cells)
        # SigLIP knows enough of other languages to help in placing, but not to rule a step out.
        found.append(seen._replace(presence=seen.presence * english))
    if observed.observations.transcript:
        found.append(_heard(observed, joint, steps, cells, things if english else None))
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
        instructions = int((joint.instruction(said) > _INSTRUCTION).sum())
    if spoken or not (speech and things):
        heard = (
            Speech(spoken.sentences, spoken.vectors)
            if spoken
            else Speech.of(observed.observations.transcript, multilingual.embed_sentences)
        )
        alike, likely = _paraphrased(heard, steps)
        instructions = int((roles_of(heard.vectors).instruction > _INSTRUCTION).sum())
        if speech and things:
            presence = np.maximum(presence, likely)
        else:
            speech, matches, presence = heard, alike, likely
    # A song or a story leaves the steps untold, so it counts only if there is nothing else.
    pace = sum(word_count(phrase.text) for phrase in speech.phrases) / observed.length
    alone = 0 if observed.has_frames else np.interp(pace, (_SPARSE, _STEADY), (0, 1))
    would_tell = _SUREST * min(1.0, max(alone, instructions / _ENOUGH_INSTRUCTIONS))
    presence = np.maximum(presence, np.log1p(would_tell * np.expm1(presence)))
    return StepEvidence(narration.told_evidence(speech, matches, cells), presence, True)


def _worded(
    speech: Speech, joint: JointEmbedding, steps: Sequence[str], things: Things
) -> tuple[Vectors, Floats]:
    """How well each step matches each phrase, and its presence."""

    def cut(whole: frozenset[str]) -> set[str]:
        return {stem[:_LETTERS] for stem in whole}

    def share(wanted: set[str], said: set[str]) -> float:
        return (min(len(wanted & said), _MOST_WORDS) + 0.5) / (min(len(wanted), _MOST_WORDS) + 1)

    texts = [" ".join(words(step)) for step in steps]
    matches = narration.step_matches(speech, texts, minilm.embed_sentences(texts), joint)
    phrases = [cut(stems(phrase.text)) for phrase in speech.phrases]
    passages = [set().union(*phrases[n : n + 3]) for n in range(len(phrases))]
    anywhere = set().union(*phrases)
    said = [share(cut(things(step)), anywhere) for step in steps]
    together = [max(share(own, x) for x in passages) for own in map(cut, map(stems, steps))]
    weights = _THINGS_SAID, _WORDS_TOGETHER, _BEST_MATCH
    return matches, np.dot(weights, [said, together, matches.max(1)]) + _UNTOLD


def _paraphrased(speech: Speech, steps: Sequence[str]) -> tuple[Vectors, Floats]:
    """The same in any two languages, by each step's best sentence."""
    parts = [sentences(step) for step in steps]
    alike = multilingual.embed_sentences([x for step in parts for x in step]) @ speech.vectors.T
    matches = np.maximum.reduceat(alike, np.cumsum([0, *map(len, parts[:-1])]))
    return matches, _PARAPHRASE_SLOPE * (matches.max(1) - _PARAPHRASE)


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
    weight = min(1.0, 5 * len(steps) / len(cells))  # a step's cells are not independent
    # Any text suits one of many frames, so its best is set against the best of usual captions.
    best = (standing.max(1) - others.max(1).mean()) / others.max(1).std()
    presence = _SEEN_SLOPE * (best - _SEEN)
    if not observed.scenes:  # outside a kitchen, any text that is not of cooking stands out
        presence = np.minimum(presence, _COSINE_SLOPE * ((texts @ shown.T).max(1) - _COSINE))
    return StepEvidence(weight * contrast, presence)
