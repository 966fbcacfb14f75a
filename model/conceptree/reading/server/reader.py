"""A language server as a reader. It is asked once for each window, and trusted in nothing."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import compress

from pydantic import JsonValue

from conceptree.core.hierarchy import Notice
from conceptree.language.negation import denied
from conceptree.language.scripts import UNSPACED
from conceptree.language.terms import terms, terms_in_order
from conceptree.language.vocabulary import NAMES, vocabulary_of
from conceptree.reading.records import Notes, Outline, Reader, Written
from conceptree.reading.script import Script
from conceptree.reading.server import windows
from conceptree.reading.server.chat import Chat, Question, ServerFailed, Unfounded, Unusable
from conceptree.reading.server.forms import Account, Instruction, Instructions, Phrases
from conceptree.reading.server.owing import notes_of
from conceptree.reading.server.placing import CONFIDENCE, Findings, Placed, findings, placed
from conceptree.reading.server.windows import sendable

_OPENS = {True: 0.9, False: 0.15, None: 0.5}  # by its `new_step`; a quote has none
_CONTEXT = 16  # words before a line that is asked for again
_FOR_EACH_LINE = 4  # items, at most, in each of an answer's lists
_LEAST_SENSE = 1 / 3  # of an answer's records that are true, and of the words that it accounts for
_LONGEST_PHRASE = 40  # tokens


class ServerReader:
    """For one video. `read` and `read_again` raise ServerFailed; later, `own` stands in."""

    def __init__(self, chat: Chat, language: str | None, own: Reader | None) -> None:
        vocabulary = vocabulary_of(language)
        self.chat, self.language = chat, language or "en"
        self._own = None if vocabulary else own
        self.supplied = self._own.supplied if self._own else frozenset()
        self.general = self._own.general if self._own else None
        self.usual = self._own.usual if self._own else frozenset()
        if vocabulary:
            self.general = frozenset(vocabulary.terms(" ".join(vocabulary.general)))
        self.warnings: list[Notice] = []
        self._found = Findings()

    @property
    def language_name(self) -> str:
        return NAMES.get(self.language, f"the one with the ISO 639 code {self.language}")

    def read(self, script: Script) -> Notes:
        lines, self._found = list(windows.lines_of(script)), Findings()
        for window in windows.windows([sendable(script.text(line)) for line in lines]):
            self.chat.done = window.start / len(lines)
            try:
                self._found.add(self._read(script, lines, window))
            except Unusable as error:  # halves are shorter and easier, and may save the rest
                hopeless = isinstance(error, Unfounded) and len(window) == len(lines)
                if hopeless or len(window) == 1:
                    raise
                for half in (window[: len(window) // 2], window[len(window) // 2 :]):
                    self._found.add(self._read(script, lines, half))
        if not _instructs(self._found):
            raise ServerFailed("found no instruction")
        return notes_of(script, lines, self._found)

    def _read(self, script: Script, lines: Sequence[range], window: range) -> Findings:
        own = lines[window.start : window.stop]
        before = lines[window.start - 1] if window.start else range(0)
        find = partial(findings, script, own, before, supplied=self.supplied)

        def sensible(answer: Account) -> bool:
            found = find(answer)
            true = [record for record in found.records if record.true]
            accounted = found.void | found.asides | {n for x in true for n in x.words}
            return (
                len(true) >= _LEAST_SENSE * (len(found.records) + found.unplaced)
                and len(accounted) >= _LEAST_SENSE * sum(map(len, own))
                and (len(own) < len(lines) or _instructs(found))
            )

        material: dict[str, JsonValue] = {
            "before": sendable(script.text(before)),
            "lines": [sendable(script.text(line)) for line in own],
        }
        return find(self.chat.ask(self._question("read", material, len(own)), Account, sensible))

    def read_again(
        self, script: Script, notes: Notes, lacking: Mapping[range, Sequence[int]]
    ) -> list[list[list[Written]]]:
        def standing(places: range) -> str:
            return script.text(place for place in places if place not in notes.void)

        passages = list(lacking)
        before = [sendable(standing(range(max(x.start - _CONTEXT, 0), x.start))) for x in passages]
        said = [sendable(standing(x), windows.MATERIAL // 2) for x in passages]
        pairs: list[JsonValue] = [
            {"before": a, "line": b} for a, b in zip(before, said, strict=True)
        ]
        again: list[list[Written]] = [[] for _ in passages]
        for window in windows.windows(list(map(str, pairs))):
            question = self._question("again", {"lines": [pairs[n] for n in window]}, len(window))
            place = partial(placed, script, [passages[n] for n in window], supplied=self.supplied)
            with suppress(Unusable):  # the check quotes them
                answer = self.chat.ask(question, Instructions, partial(_any_true, place))
                for record in (x for x in place(answer.instructions) if x.true):
                    self._found.records.append(record)
                    home = next(n for n in window if record.words.start in passages[n])
                    again[home].append(record.written)
        return [[written] if written else [] for written in again]

    def outline(self, actions: Sequence[str]) -> list[Outline]:
        """From what it has answered already."""
        opens: dict[frozenset[str], bool] = {}
        for record in self._found.records:
            opens.setdefault(terms(record.written.text), record.new_step)
        foods = sorted({*map(str.strip, self._found.foods)}, key=lambda x: (-len(x), x))
        return [Outline(_OPENS[opens.get(terms(x))], *_foods_in(x, foods)) for x in actions]

    def titles(self, subject: str, steps: Sequence[Sequence[str]]) -> list[list[Written]]:
        parts = ["; ".join(actions) for actions in steps]
        found = self._phrases("titles", parts)
        for number, offers in enumerate(found):
            own = terms(parts[number])
            for said in (terms(offer.text) for offer in offers):
                if not said & own and len(said) > 1 and any(said <= terms(x) for x in parts):
                    found[number] = []  # it is another step's
        if not self._own or all(found):
            return found
        spare = self._own.titles(subject, steps)
        return [offers or others for offers, others in zip(found, spare, strict=True)]

    def summaries(self, said: Sequence[str]) -> list[list[Written]]:
        found = self._phrases("summaries", said)
        return self._own.summaries(said) if self._own and self.warnings else found

    def headings(self, said: str) -> list[Written]:
        return self._own.headings(said) if self._own else []

    def failed(self, error: ServerFailed, outcome: str) -> None:
        """One warning is enough."""
        message = f"The language server {error}, so {outcome}."
        self.warnings = self.warnings or [Notice(code="llm_failed", message=message)]

    def _phrases(self, prompt: str, parts: Sequence[str]) -> list[list[Written]]:
        parts = [sendable(part, windows.MATERIAL // 2) for part in parts]
        found: list[list[Written]] = [[] for _ in parts]
        # A brief part still takes a whole phrase of the answer.
        for window in windows.windows([part.ljust(2 * _LONGEST_PHRASE) for part in parts]):
            question = self._question(prompt, {"parts": [parts[n] for n in window]}, len(window))
            question = question._replace(items=(len(window), len(window)))
            try:
                answer = self.chat.ask(question, Phrases, partial(_has, len(window)))
            except ServerFailed as error:
                self.failed(error, "some steps are titled without it")
                break
            for number, phrase in zip(window, answer.phrases, strict=True):
                text = phrase.rstrip(".。")
                if terms(text) and sendable(text, 2 * _LONGEST_PHRASE) == text:
                    found[number] = [Written("action", text, CONFIDENCE)]
        return found

    def _question(self, prompt: str, material: dict[str, JsonValue], count: int) -> Question:
        material = material | {"language": self.language_name}
        return Question(prompt, material, windows.ANSWER, (0, _FOR_EACH_LINE * (count + 1)))


def _instructs(found: Findings) -> bool:
    return any(record.true and record.written.kind == "action" for record in found.records)


def _any_true(place: Callable[[Sequence[Instruction]], list[Placed]], answer: Instructions) -> bool:
    return not answer.instructions or any(record.true for record in place(answer.instructions))


def _has(count: int, answer: Phrases) -> bool:
    return len(answer.phrases) == count


def _foods_in(action: str, foods: Sequence[str]) -> tuple[list[range], tuple[str, ...]]:
    """As words, and by name where no spaces part them. The longest name comes first in `foods`."""
    words = action.split()
    own = [terms_in_order(word) for word in words]
    said = [term for each in own for term in each]
    word_of = [number for number, each in enumerate(own) for _ in each]
    free, spans, names = [not ruled_out for ruled_out in denied(words)], [], []
    rest = " ".join(compress(words, free))
    for food in foods:
        if UNSPACED.search(food):
            names += [food] * (food in rest)
            rest = rest.replace(food, " ")
        elif wanted := terms_in_order(food):
            for at in range(len(said) - len(wanted) + 1):
                span = range(word_of[at], word_of[at + len(wanted) - 1] + 1)
                if said[at : at + len(wanted)] == wanted and all(free[n] for n in span):
                    free[span.start : span.stop] = [False] * len(span)
                    spans.append(span)
    return sorted(spans, key=lambda span: span.start), tuple(names)
