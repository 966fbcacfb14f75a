"""A title for a stretch of talk, in words that are said in it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from conceptree.core.caption import Caption
from conceptree.core.hierarchy import CaptionSource, Evidence
from conceptree.encoders import multilingual
from conceptree.features.spoken_sentences import SpokenSentences
from conceptree.language import signposts
from conceptree.language.english import stems
from conceptree.language.negation import is_denial
from conceptree.language.scripts import COMMAS, FULL_STOPS, UNSPACED, sentence_case, word_count
from conceptree.language.terms import terms, terms_in_order
from conceptree.language.tokens import stem, tokens
from conceptree.observations.grid import unit
from conceptree.reading.check import is_said
from conceptree.reading.citing import as_said
from conceptree.reading.records import Reader
from conceptree.roles.probe import roles_of

MOST_WORDS = 8
_AT_BEST = 0.5  # the confidence of a title: its words were said, but need not sum the step up
_LONGEST_CLAUSE = 14  # words, for a step that has none short enough
_MOST_CLAUSES = 24  # of a step, to be embedded
_REORDERED = 0.1  # times the odds of a heading whose words are not said in its order
_TOGETHER = 12  # terms, within which they must be
_CLAUSE_END = re.compile(rf"(?<!\d)[{COMMAS}]|[{COMMAS}](?!\d)| [-–—] ")
_GREETS, _PARTS = 0.25, 0.35  # the mean probabilities that name a first step and a last one


class _Candidate(NamedTuple):
    score: float
    text: str
    sentence: int
    source: CaptionSource = "speech"


class Headings:
    """The reader's, or where it has none that the speech bears out, a clause of the speaker's."""

    def __init__(self, spoken: SpokenSentences, reader: Reader | None) -> None:
        self.spoken, self.reader = spoken, reader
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
        found = [x for x in self._written(own) if self._is_free(x, own)] or [*self._clauses(own)]
        if not found:
            return None
        best = max(found, key=lambda x: (self._is_free(x, own), x))
        self._taken[_gist(best.text)] = own
        return _caption(spoken, best.text, best.sentence, best.source)

    def _is_free(self, candidate: _Candidate, own: list[int]) -> bool:
        return self._taken.get(_gist(candidate.text), own) == own

    def _written(self, own: list[int]) -> Iterator[_Candidate]:
        said = {n: self.spoken.sentences[n].text for n in own}
        words = " ".join(said.values()).split()
        heard = set(map(stem, tokens(" ".join(words))))
        for _, text, probability in self.reader.headings(" ".join(words)) if self.reader else []:
            about = terms(text)
            # A plain verb is no term, and yet "use" or "add" turns a remark into an order.
            opens = {*map(stem, tokens(text)[:1])} <= heard
            sound = opens and 0 < len(about) == len(terms_in_order(text))
            if sound and is_said(text, words, frozenset()):
                _, first = min((-len(about & terms(x)), n) for n, x in said.items())
                probability *= 1 if _in_that_order(text, words) else _REORDERED
                yield _Candidate(probability, as_said(text, words), first, "generated")

    def _clauses(self, own: list[int]) -> Iterator[_Candidate]:
        """With no grammar to go by, only a whole clause is sure to say what the speaker said."""
        spoken = self.spoken
        found = [(x, n) for n in own for x in _clauses(spoken.sentences[n].text, spoken.language)]
        # A warning is no title, while anything else is said.
        found = [x for x in found if not any(map(is_denial, x[0].split()))] or found
        short = [(text, n) for text, n in found if word_count(text) <= MOST_WORDS]
        found = (short or found)[:_MOST_CLAUSES]
        vectors = multilingual.embed_sentences([text for text, _ in found])
        roles = roles_of(vectors)
        fit = vectors @ unit(spoken.vectors[own].mean(0)) + 0.5 * (roles.instruction + roles.turn)
        for score, (text, n) in zip(fit - roles.closing, found, strict=True):
            yield _Candidate(float(score) + 0.6 / (1 + n - own[0]), text, n)


def _caption(
    spoken: SpokenSentences, text: str, sentence: int, source: CaptionSource = "speech"
) -> Caption:
    evidence = Evidence(kind="speech", **spoken.sentences[sentence].model_dump())
    return Caption(_as_title(text), source, _AT_BEST, evidence=(evidence,))


def _in_that_order(text: str, words: Sequence[str]) -> bool:
    """Else it may be nonsense made of the right words: "switch the light", of a light switch."""
    wanted, said = terms_in_order(text), terms_in_order(" ".join(words))
    near = (iter(said[at : at + _TOGETHER]) for at, term in enumerate(said) if term == wanted[0])
    return any(all(term in following for term in wanted) for following in near)


def _gist(title: str) -> frozenset[str]:
    return stems(title) or frozenset([title])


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
