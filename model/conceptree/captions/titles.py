"""A step's title as a short, whole phrase of the speaker's own, in the speaker's language."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from conceptree.captions.caption import Caption, Told
from conceptree.core.hierarchy import Evidence, TimedText
from conceptree.encoders import multilingual
from conceptree.encoders.roles import roles_of
from conceptree.language import signposts
from conceptree.language.english import topics
from conceptree.language.phrases import MOST_WORDS, Phrase, phrases
from conceptree.language.scripts import COMMAS, FULL_STOPS, UNSPACED, word_count
from conceptree.observations.grid import unit
from conceptree.observations.talk import Talk

_AT_BEST = 0.5  # the confidence of a title: its words were said, but need not sum the step up
_INSTRUCTS = 0.5  # a sentence's probability
_LONGEST_CLAUSE = 14  # words, for a step that has none short enough
_MOST_CLAUSES = 24  # of a step, to be embedded
_GESTURES = frozenset({"click", "press", "tap", "hit", "hold", "drag", "choose", "use", "grab"})
_CLAUSE_END = re.compile(rf"(?<!\d)[{COMMAS}]|[{COMMAS}](?!\d)| [-–—] ")


class Weights(NamedTuple):
    """What speaks for an English phrase."""

    salience: float = 1.0  # its words recur in this step, and less elsewhere
    early: float = 1.0
    turn: float = 1.0  # its sentence announces something
    typical: float = 1.0  # its sentence is like the rest of the step
    announced: float = 1.0
    purpose: float = 1.0
    action: float = 1.0  # it is an action, times the step's share of instructions
    gesture: float = -0.5  # a click is how a thing is done, and not what
    pronoun: float = -1.0
    one_word: float = -1.0
    long: float = -0.2  # for each word past four
    chatter: float = -1.0  # its sentence is a goodbye


WEIGHTS = Weights()
_FRAME = 0.4  # a first or last step's mean probability of greeting or of parting


class Titles:
    def __init__(self, talk: Talk) -> None:
        self.talk = talk

    def title(self, start: float, end: float) -> Caption | None:
        talk = self.talk
        if not (own := talk.during(start, end)):
            return None
        if len(own) < len(talk.sentences) / 2:
            if own[0] == 0 and talk.roles.opening[own].mean() > _FRAME:
                return _caption(talk, "Intro", own[0])
            if own[-1] == len(talk.sentences) - 1 and talk.roles.closing[own].mean() > _FRAME:
                return _caption(talk, "Outro", own[-1])
        found = list(self._phrases(own)) if talk.language == "en" else []
        found = found or list(self._clauses(own))
        return _caption(talk, *max(found)[1:]) if found else None

    @cached_property
    def _mentions(self) -> Counter[str]:
        return _mentions(self.talk.sentences)

    def _phrases(self, own: list[int]) -> Iterator[tuple[float, str, int]]:
        for features, text, n in self.features(own):
            yield float(np.dot(features, WEIGHTS)), text, n

    def features(self, own: list[int]) -> Iterator[tuple[Weights, str, int]]:
        talk = self.talk
        here = _mentions([talk.sentences[n] for n in own])
        typical = talk.vectors[own] @ unit(talk.vectors[own].mean(0))
        instructive = float(talk.roles.instruction[own].mean())
        for place, n in enumerate(own):
            for phrase in [*phrases(talk.sentences[n].text), *_question(talk.sentences[n].text)]:
                stems, words = topics(phrase.text), phrase.text.lower().split()
                weights = [
                    math.log1p(here[x]) * (here[x] / self._mentions[x]) ** 0.3
                    for x in stems
                    if here[x]
                ]
                if not weights:
                    continue
                features = Weights(
                    salience=sum(weights) / len(weights) ** 0.5,
                    early=1 / (1 + place),
                    turn=float(talk.roles.turn[n]),
                    typical=float(typical[place]),
                    announced=phrase.lead == "announced",
                    purpose=phrase.lead == "purpose",
                    action=phrase.is_action * instructive,
                    gesture=phrase.is_action and words[0] in _GESTURES,
                    pronoun=bool({"it", "them"}.intersection(words)),
                    one_word=len(words) == 1,
                    long=max(0, len(words) - 4),
                    chatter=float(talk.roles.closing[n]),
                )
                yield features, phrase.text, n

    def _clauses(self, own: list[int]) -> Iterator[tuple[float, str, int]]:
        """With no grammar to go by, only a whole clause is sure to say what the speaker said."""
        talk = self.talk
        found = [(x, n) for n in own for x in _clauses(talk.sentences[n].text, talk.language)]
        short = [(text, n) for text, n in found if word_count(text) <= MOST_WORDS]
        found = (short or found)[:_MOST_CLAUSES]
        vectors = multilingual.embed_sentences([text for text, _ in found])
        roles = roles_of(vectors)
        fit = vectors @ unit(talk.vectors[own].mean(0)) + 0.5 * (roles.instruction + roles.turn)
        for score, (text, n) in zip(fit - roles.closing, found, strict=True):
            yield float(score) + 0.6 / (1 + n - own[0]), text, n


def instructions(talk: Talk) -> list[Told]:
    """Each sentence that tells what to do, whole."""
    told = []
    for n in np.flatnonzero(talk.roles.instruction + talk.roles.turn > _INSTRUCTS):
        sentence = talk.sentences[n]
        text = signposts.unpadded(sentence.text, talk.language)
        if word_count(text) > 1:
            told.append(Told(sentence.start, sentence.end, _caption(talk, text, int(n))))
    return told


def _caption(talk: Talk, text: str, sentence: int) -> Caption:
    evidence = Evidence(kind="speech", **talk.sentences[sentence].model_dump())
    return Caption(_as_title(text), "speech", _AT_BEST, evidence=(evidence,))


def _mentions(sentences: list[TimedText]) -> Counter[str]:
    return Counter(stem for sentence in sentences for stem in topics(sentence.text))


def _question(sentence: str) -> list[Phrase]:
    if needs := re.search(r"\bwhat (?:you|we)(?:'ll| will|'re going to)? need\b(?! to)", sentence):
        return [Phrase(needs[0], False, "announced")]
    text = signposts.unpadded(sentence, "en")
    asks = re.fullmatch(r"(?:what|how|why|when|where|which|who)\b[^,]*\?", text, re.I)
    return [Phrase(text, False, "announced")] if asks and 2 < word_count(text) <= MOST_WORDS else []


def _clauses(sentence: str, language: str | None) -> Iterator[str]:
    for part in _CLAUSE_END.split(sentence):
        # Thai puts a space where other scripts put a comma.
        for clause in re.split(rf"(?<={UNSPACED.pattern}) (?={UNSPACED.pattern})", part):
            text = signposts.unpadded(clause, language)
            if signposts.joints(f" {text}", language)[:1] == [0]:
                continue  # "when they are soft" cannot stand alone
            stops = [at for at in signposts.joints(text, language) if word_count(text[:at]) >= 3]
            text = text[: stops[0]] if stops else text
            if 2 <= word_count(text) <= _LONGEST_CLAUSE:
                yield text


def _as_title(text: str) -> str:
    text = text.strip().rstrip("".join(set(FULL_STOPS) - set("?？؟")) + COMMAS)
    first = text.split()[0]
    return text[0].upper() + text[1:] if first.islower() else text  # but "iPhone"
