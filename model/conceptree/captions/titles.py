"""A step's title as a short, whole phrase of the speaker's own, in the speaker's language."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

import numpy as np

from conceptree.core.caption import Caption
from conceptree.core.hierarchy import Evidence, TimedText
from conceptree.encoders import multilingual
from conceptree.features.spoken_sentences import SpokenSentences
from conceptree.language import signposts
from conceptree.language.english import stems
from conceptree.language.phrases import MOST_WORDS, Phrase, phrases
from conceptree.language.scripts import COMMAS, FULL_STOPS, UNSPACED, sentence_case, word_count
from conceptree.observations.grid import unit
from conceptree.roles.probe import roles_of

_AT_BEST = 0.5  # the confidence of a title: its words were said, but need not sum the step up
_LONGEST_CLAUSE = 14  # words, for a step that has none short enough
_MOST_CLAUSES = 24  # of a step, to be embedded
_GESTURES = frozenset({"click", "press", "tap", "hit", "hold", "drag", "choose", "use", "grab"})
_CLAUSE_END = re.compile(rf"(?<!\d)[{COMMAS}]|[{COMMAS}](?!\d)| [-–—] ")


class Weights(NamedTuple):
    """What speaks for an English phrase."""

    salience: float = 1.5  # its words recur in this step, and less elsewhere
    subject: float = 1.0  # they recur in the whole talk
    early: float = 3.0  # its sentence, in the step
    first: float = 1.0  # in its sentence
    turn: float = 1.0  # its sentence announces something
    announced: float = 1.5
    purpose: float = 1.0
    action: float = 4.0  # it is an action, times the step's share of instructions
    gesture: float = -3.5  # a click is how a thing is done, and not what
    pronoun: float = -1.5
    one_word: float = -2.5
    long: float = -0.2  # for each word past four
    chatter: float = -3.0  # its sentence is a greeting or a goodbye


WEIGHTS = Weights()
_GREETS, _PARTS = 0.25, 0.35  # the mean probabilities that name a first step and a last one


class _Candidate(NamedTuple):
    score: float
    text: str
    sentence: int


class Titles:
    def __init__(self, spoken: SpokenSentences) -> None:
        self.spoken = spoken
        self._taken: dict[frozenset[str], list[int]] = {}  # the sentences that each title names

    def title(self, start: float, end: float, works: bool = False) -> Caption | None:
        """One that no other span was given, if there is a choice. What `works` is no intro."""
        spoken = self.spoken
        if not (own := spoken.during(start, end)):
            return None
        if len(own) < len(spoken.sentences) / 2 and not works:
            if own[0] == 0 and spoken.roles.opening[own].mean() > _GREETS:
                return _caption(spoken, "Intro", own[0])
            if own[-1] == len(spoken.sentences) - 1 and spoken.roles.closing[own].mean() > _PARTS:
                return _caption(spoken, "Outro", own[-1])
        found = list(self._phrases(own)) if spoken.language == "en" else []
        found = found or list(self._clauses(own))
        if not found:
            return None
        best = max(found, key=lambda x: (self._taken.get(_gist(x.text), own) == own, x))
        self._taken[_gist(best.text)] = own
        return _caption(spoken, best.text, best.sentence)

    @cached_property
    def _mentions(self) -> Counter[str]:
        return _mentions(self.spoken.sentences)

    def _phrases(self, own: list[int]) -> Iterator[_Candidate]:
        spoken, everywhere = self.spoken, self._mentions
        here = _mentions([spoken.sentences[n] for n in own])
        instructive = float(spoken.roles.instruction[own].mean())
        for n in own:
            said = spoken.sentences[n].text
            for place, phrase in enumerate([*_question(said), *phrases(said)]):
                own_stems, words = stems(phrase.text), phrase.text.lower().split()
                if not (own_stems := frozenset(filter(here.get, own_stems))):
                    continue
                particular = (
                    math.log1p(here[x]) * (here[x] / everywhere[x]) ** 0.3 for x in own_stems
                )
                features = Weights(
                    salience=sum(particular) / len(own_stems) ** 0.5,
                    subject=fmean(math.log1p(everywhere[x]) for x in own_stems),
                    early=1 / (1 + n - own[0]),
                    first=place == 0,
                    turn=float(spoken.roles.turn[n]),
                    announced=phrase.lead == "announced",
                    purpose=phrase.lead == "purpose",
                    action=phrase.is_action * instructive,
                    gesture=phrase.is_action and words[0] in _GESTURES,
                    pronoun=bool({"it", "them"}.intersection(words)),
                    one_word=len(words) == 1,
                    long=max(0, len(words) - 4),
                    chatter=float(spoken.roles.closing[n] + spoken.roles.opening[n] / 2),
                )
                yield _Candidate(round(float(np.dot(features, WEIGHTS)), 6), phrase.text, n)

    def _clauses(self, own: list[int]) -> Iterator[_Candidate]:
        """With no grammar to go by, only a whole clause is sure to say what the speaker said."""
        spoken = self.spoken
        found = [(x, n) for n in own for x in _clauses(spoken.sentences[n].text, spoken.language)]
        short = [(text, n) for text, n in found if word_count(text) <= MOST_WORDS]
        found = (short or found)[:_MOST_CLAUSES]
        vectors = multilingual.embed_sentences([text for text, _ in found])
        roles = roles_of(vectors)
        fit = vectors @ unit(spoken.vectors[own].mean(0)) + 0.5 * (roles.instruction + roles.turn)
        for score, (text, n) in zip(fit - roles.closing, found, strict=True):
            yield _Candidate(float(score) + 0.6 / (1 + n - own[0]), text, n)


def _caption(spoken: SpokenSentences, text: str, sentence: int) -> Caption:
    evidence = Evidence(kind="speech", **spoken.sentences[sentence].model_dump())
    return Caption(_as_title(text), "speech", _AT_BEST, evidence=(evidence,))


def _gist(title: str) -> frozenset[str]:
    return stems(title) or frozenset([title])


def _mentions(sentences: list[TimedText]) -> Counter[str]:
    return Counter(stem for sentence in sentences for stem in stems(sentence.text))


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
    return sentence_case(text.strip().rstrip("".join(set(FULL_STOPS) - set("?？؟")) + COMMAS))
