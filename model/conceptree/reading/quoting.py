"""The speaker's own words: the check's last resort, and the reader for other languages."""

from collections.abc import Mapping, Sequence

from conceptree.core.hierarchy import Notice
from conceptree.features.spoken_sentences import SpokenSentences
from conceptree.language import signposts
from conceptree.language.negation import is_denial
from conceptree.language.scripts import COMMAS, FULL_STOPS, word_count
from conceptree.reading.records import Notes, Outline, Passage, Record, Written
from conceptree.reading.script import Script

CONFIDENCE = 0.5  # the words were said, but need not be an instruction
_LEAD = 5  # words
_PLAIN_VERBS = frozenset({"add", "put", "take", "use", "get", "make"})  # they are no terms
_CONDITIONS = frozenset({"if", "unless", "when", "once", "after", "before"})
_INSTRUCTS = 0.25  # a sentence's probability


def quote_of(script: Script, notes: Notes, passage: Passage, words: range) -> Record:
    """Less what was withdrawn, and the idle words at either end."""
    words = _trimmed(script, passage, words)
    said = script.text(place for place in words if place not in notes.void)
    text = signposts.unpadded(said, script.language).rstrip("".join(FULL_STOPS) + COMMAS) or said
    owed = [place for place in words if place in passage.owed]
    warns = 2 * sum(place in passage.warns for place in owed) > len(owed)
    later = script.texts(range(words.stop, script.sentences_of(words)[-1].stop))
    warns &= any(map(is_denial, text.split())) or not any(map(is_denial, later))
    return Record("caution" if warns else "action", text, CONFIDENCE, words, quoted=True)


def _trimmed(script: Script, passage: Passage, words: range) -> range:
    """From the verb before the first word that tells something. A "not" or an "if" is never cut."""
    telling = [n for n in words if n not in passage.idle and script.terms[n]]
    if not (passage.idle and telling):
        return words
    said = {n: script.words[n].text.lower() for n in words}
    if any(is_denial(word) or word in _CONDITIONS for word in said.values()):
        return words
    owed = min((n for n in telling if n in passage.owed), default=telling[0])
    pause = max((n for n in range(telling[0], owed) if said[n].endswith(",")), default=-1)
    telling = [n for n in telling if n > pause]
    lead = range(max(words.start, telling[0] - _LEAD), telling[0])
    first = max((n for n in lead if said[n] in _PLAIN_VERBS), default=None)
    if first is None:
        first = telling[0] - (telling[0] > words.start and said[telling[0] - 1] in ("a", "an"))
    return range(first, words.stop if words.stop - telling[-1] <= _LEAD else telling[-1] + 1)


class QuotingReader:
    """It writes nothing, and owes every sentence that instructs. So the check quotes those."""

    supplied: frozenset[str] = frozenset()
    general: frozenset[str] | None = None
    usual: frozenset[str] = frozenset()

    def __init__(self, spoken: SpokenSentences) -> None:
        self.spoken = spoken
        self.warnings: list[Notice] = []

    def read(self, script: Script) -> Notes:
        instructs = self.spoken.roles.instruction + self.spoken.roles.turn > _INSTRUCTS
        return Notes(
            [
                Passage(words, [], frozenset(words))
                for words, sentence, told in zip(
                    script.sentences, self.spoken.sentences, instructs, strict=False
                )
                if told and word_count(signposts.unpadded(sentence.text, script.language)) > 1
            ]
        )

    def read_again(
        self, script: Script, notes: Notes, lacking: Mapping[range, Sequence[int]]
    ) -> list[list[list[Written]]]:
        return [[] for _ in lacking]

    def outline(self, actions: Sequence[str]) -> list[Outline]:
        return [Outline(0.5, []) for _ in actions]

    def titles(self, subject: str, steps: Sequence[Sequence[str]]) -> list[list[Written]]:
        return [[] for _ in steps]

    def summaries(self, said: Sequence[str]) -> list[list[Written]]:
        return [[] for _ in said]

    def headings(self, said: str) -> list[Written]:
        return []
