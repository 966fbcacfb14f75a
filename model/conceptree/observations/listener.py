"""Which recogniser writes a passage down, in which language, and whether it is believed.

Parakeet hears first. It names no language and has only 25, but it is unsure of all the others, so
whatever it is unsure of goes to Whisper.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple

from conceptree.encoders import parakeet, whisper
from conceptree.encoders.words import Word, sureness
from conceptree.language.codes import language_of
from conceptree.media.lines import sentences, sentences_with_words
from conceptree.observations.voice import Passage

# Parakeet's sureness is over 0.85 for clear speech that it knows, and under 0.6 in other languages.
_SURE, _GUESSING = 0.8, 0.5
_SURE_OF_LANGUAGE = 0.8
_ENOUGH_TO_TELL = 3.0  # seconds of voice
_LANGUAGES_TRIED, _WORTH_TRYING = 2, 0.1  # of Whisper's guesses; a probability
_LIKELY = -0.7  # a token's log probability, for words in a doubtful language
_AGREEING = 0.6  # of their letters, for two unsure recognisers to have heard the same speech
_MARGIN = 0.5  # seconds around a gap, and around what Whisper hears
# What Whisper writes for a noise or a distant voice, having learned from videos that end so.
_PHANTOM = re.compile(
    r"(?:\W*\b(?:(?:thank you(?: very much| so much)?|thanks)(?: for watching)?|you|bye))+\W*", re.I
)


class Said(NamedTuple):
    """Words on the video's clock. They may reach into the neighbouring passages."""

    words: list[Word]
    language: str | None


_NOTHING = Said([], None)


@dataclass(frozen=True)
class Listener:
    """`size` is the setting CONCEPTREE_WHISPER_SIZE, and `language` the one that the user gave."""

    size: str
    language: str | None

    def first(self, passage: Passage) -> Said | None:
        """Parakeet's hearing, unless it is all left to Whisper."""
        if self.size != "auto" or (self.language and self.language not in parakeet.LANGUAGES):
            return None
        words = passage.in_video(parakeet.words(passage.samples))
        return Said(words, language_of(sentences(words)))

    def is_sure(self, first: Said) -> bool:
        known = {self.language} if self.language else parakeet.LANGUAGES
        return first.language in known and sureness(first.words) >= _SURE

    def finish(self, passage: Passage, first: Said | None, usual: str | None) -> list[Said]:
        """All that can be made out. `usual` is the language of the passages around, if known."""
        found = [self._settled(passage, first, usual)]
        # Both recognisers may skip a sentence, or pass over what is said in another language.
        for span in passage.gaps(found[0].words) if found[0].words else []:
            gap = passage.around(span, _MARGIN)
            again = self.first(gap) if found[0].language in parakeet.LANGUAGES else None
            if not again and gap.seconds < _ENOUGH_TO_TELL:
                continue  # Whisper makes up words for so little
            words, language = self._settled(gap, again, found[0].language)
            found.append(Said([word for word in words if gap.holds(word)], language))
        return found

    def _settled(self, passage: Passage, first: Said | None, usual: str | None) -> Said:
        if first and self.is_sure(first):
            lines = [words for _, words in sentences_with_words(first.words)]
            kept = [word for words in lines if sureness(words) >= _GUESSING for word in words]
            return Said(kept, first.language)
        brief = passage.seconds < _ENOUGH_TO_TELL
        if first and brief and usual in parakeet.LANGUAGES:  # not worth fetching Whisper for
            return Said(first.words, usual) if sureness(first.words) >= _GUESSING else _NOTHING
        own, size = passage.around(passage.span, _MARGIN), whisper.size_for(self.size)
        given = self.language or (usual if brief else None)
        odds = {given: 1.0} if given else whisper.languages(size, own.samples)
        wordless = first and not first.words and usual in parakeet.LANGUAGES
        if wordless and max(odds.values()) < _SURE_OF_LANGUAGE:
            return _NOTHING  # music, as a rule, on which Whisper spends long for nothing
        guess = first.language if first and sureness(first.words) >= _GUESSING else None
        second, credible = _whispers(size, own, odds, (usual, guess))
        if first and second.language in parakeet.LANGUAGES:
            if not brief and _agree([x for x in first.words if passage.holds(x)], second.words):
                return first if first.language == second.language else second
            credible &= sureness(second.words) >= _SURE
        return second if credible else _NOTHING


def _whispers(
    size: str, passage: Passage, odds: dict[str, float], hints: Sequence[str | None]
) -> tuple[Said, bool]:
    """Whisper's hearing, and whether that may be believed by itself.

    A doubtful language is the one in which the words that Whisper writes are likeliest.
    """
    first, *rest = sorted(odds, key=odds.__getitem__, reverse=True)[:_LANGUAGES_TRIED]
    sure = odds[first] >= _SURE_OF_LANGUAGE
    others = [x for x in rest if odds[x] >= _WORTH_TRYING] + [x for x in hints if x and x in odds]
    tried = dict.fromkeys([first] if sure else [first, *others])
    heard = {x: whisper.words(size, passage.samples, x, persist=sure) for x in tried}
    best = max(heard, key=lambda language: heard[language].likelihood)
    words = passage.in_video(heard[best].words)
    if _PHANTOM.fullmatch("".join(word.text for word in words)):
        return _NOTHING, False
    return Said(words, best), sure or heard[best].likelihood >= _LIKELY


def _agree(one: Sequence[Word], other: Sequence[Word]) -> bool:
    first, second = (re.sub(r"\W", "", "".join(x.text for x in y).lower()) for y in (one, other))
    return bool(first) and SequenceMatcher(None, first, second, False).ratio() >= _AGREEING
