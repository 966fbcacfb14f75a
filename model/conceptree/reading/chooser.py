"""The one chooser of readers. It has a video read, checks the answer, and times its actions."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from text_to_num import alpha2digit

from conceptree.core.caption import Caption, evidence_of
from conceptree.core.hierarchy import CaptionSource, Caution, Evidence, TimedText
from conceptree.core.settings import Settings
from conceptree.features.observed_video import ObservedVideo
from conceptree.features.spoken_sentences import SpokenSentences
from conceptree.language.negation import is_denial
from conceptree.language.numbers import is_quantity, is_unit
from conceptree.language.scripts import COMMAS, FULL_STOPS, sentence_case
from conceptree.language.terms import terms
from conceptree.language.vocabulary import in_language
from conceptree.reading.check import checked
from conceptree.reading.instructions import Instructions, ToldAction
from conceptree.reading.own.reader import OwnReader
from conceptree.reading.quoting import QuotingReader
from conceptree.reading.records import GET, Reader, Record
from conceptree.reading.script import Script

if TYPE_CHECKING:
    from conceptree.reading.server.reader import ServerReader


class Thresholds(NamedTuple):
    most_gathered: int = 24  # words in one action that gathers what is only listed
    longest_label: int = 12  # words on screen: more are prose
    beside_a_name: int = 1  # terms in a label, less its amount
    lag: float = 1.5  # seconds between a line and the words that it repeats
    printed: float = 0.75  # the chance that such a line is right
    printed_opens: float = 0.1  # and that it starts a step, since labels come in runs


THRESHOLDS = Thresholds()


def read_instructions(observed: ObservedVideo, own: OwnReader) -> Instructions:
    """To add a reader, give it its place here."""
    seen = observed.observations
    script = Script.of(seen)
    server, instructions = _served(observed, script, own) if Settings().llm_url else (None, None)
    if not instructions:
        reader: Reader = (
            own if observed.english or not script.words else QuotingReader(SpokenSentences(seen))
        )
        instructions = (
            instructions_by(reader, script, observed.length)
            if script.words
            else Instructions(reader)
        )
    instructions.server = server
    no_kitchen = observed.has_siglip_frames and not observed.scenes
    if observed.screen and (not no_kitchen or any(action.names for action in instructions.actions)):
        instructions.printed = _printed(seen.screen_text, own, instructions)
        if instructions.actions and instructions.is_written:
            instructions.actions = _with_printed(instructions.actions, instructions.printed)
    return instructions


def _served(
    observed: ObservedVideo, script: Script, own: Reader
) -> tuple["ServerReader", Instructions | None]:
    from conceptree.reading.server.chat import Chat, ServerFailed
    from conceptree.reading.server.reader import ServerReader

    server = ServerReader(Chat(Settings()), script.language, own)
    try:
        return server, instructions_by(server, script, observed.length) if script.words else None
    except ServerFailed as error:
        server.failed(error, "Conceptree's own reader was used")
        return server, None


def instructions_by(reader: Reader, script: Script, length: float) -> Instructions:
    with in_language(script.language):
        return _instructions_by(reader, script, length)


def _instructions_by(reader: Reader, script: Script, length: float) -> Instructions:
    notes = reader.read(script)
    records = [x for x in checked(script, notes, reader) if _start(script, x) < length]
    cautions = [Caution(text=x.text, start=_start(script, x)) for x in records if _warns(x)]
    records = [x._replace(text=GET * (x.kind == "need") + x.text) for x in records if not _warns(x)]
    names = _dishes(script, notes.names)
    starts, told = [name.start for name in names[1:]], []
    for record, outline in zip(records, reader.outline([x.text for x in records]), strict=True):
        source: CaptionSource = "speech" if record.quoted else "generated"
        evidence = (script.evidence(record.words),)
        caption = Caption(record.text, source, record.confidence, evidence=evidence)
        span = _start(script, record), min(script.words[record.words[-1]].end, length)
        dish = bisect_right(starts, record.words.start)
        foods = _trimmed(record.text, outline.ingredients)
        told.append(ToldAction(*span, caption, outline.opens, foods, dish, outline.unspaced))
    listed = [record.kind == "need" for record in records]
    needed = [action for action, only in zip(told, listed, strict=True) if only]
    titles = [script.text(name).strip("".join(FULL_STOPS) + COMMAS) for name in names]
    title = sentence_case((" and " if script.language == "en" else " / ").join(titles)) or None
    actions = _gathered(told, listed)
    return Instructions(
        reader, script, notes.void, actions, needed, [], cautions, title, notes.turns
    )


def _trimmed(text: str, names: Iterable[range]) -> tuple[range, ...]:
    """Each name without the empty words at its ends: "and oil" is oil."""
    words = text.split()
    meant = ([place for place in name if terms(words[place])] for name in names)
    return tuple(range(own[0], own[-1] + 1) for own in meant if own)


def _warns(record: Record) -> bool:
    forbids = not record.quoted and any(map(is_denial, record.text.split()[:2]))
    return record.kind == "caution" or forbids


def _start(script: Script, record: Record) -> float:
    return script.words[record.words.start].start


def _dishes(script: Script, names: Sequence[range]) -> list[range]:
    """A name that shares a word with an earlier one is that one again."""
    found: list[range] = []
    for name in names:
        earlier = terms(" ".join(word for other in found for word in script.texts(other)))
        if not earlier & terms(" ".join(script.texts(name))):
            found.append(name)
    return found


def _gathered(told: Sequence[ToldAction], listed: Sequence[bool]) -> list[ToldAction]:
    """What is listed stays an action unless other actions say it all. A run of them is one."""
    used = terms(" ".join(x.caption.text for x, only in zip(told, listed, strict=True) if not only))
    names = {terms(y) for x, only in zip(told, listed, strict=True) if not only for y in x.names}
    found: list[ToldAction] = []
    for only, run in groupby(zip(told, listed, strict=True), lambda pair: pair[1]):
        first = len(found)
        for action, _ in run:
            said = terms(action.caption.text)
            known = said <= used and all(terms(name) in names for name in action.names)
            if only and known and not any(map(is_quantity, said)):
                continue
            words = sum(len(x.caption.text.split()) for x in (*found[first:][-1:], action))
            if only and len(found) > first and words <= THRESHOLDS.most_gathered:
                action = _listed_together(found.pop(), action)
            found.append(action)
    return found


def _listed_together(first: ToldAction, second: ToldAction) -> ToldAction:
    one, other = first.caption, second.caption
    evidence = evidence_of(one, other)
    both = one._replace(text=f"{one.text}, {other.text.removeprefix(GET)}", evidence=evidence)
    shift = len(one.text.split()) - 1
    later = (range(max(x.start, 1) + shift, x.stop + shift) for x in second.ingredients)
    return first._replace(end=second.end, caption=both, ingredients=(*first.ingredients, *later))


def _printed(
    lines: Sequence[TimedText], own: OwnReader, instructions: Instructions
) -> list[ToldAction]:
    """What gives a figure, or is a label with little but an ingredient's name.

    Each is read as a list, which "2 cups flour" and "Add the eggs" both can be.
    """
    items = [
        (line, " ".join(text.split()))
        for line in lines
        for text in line.text.split("; ")
        if 0 < len(text.split()) <= THRESHOLDS.longest_label
        and not any(map(is_denial, text.split()))
    ]
    script = instructions.script
    found, said = [], frozenset[str]().union(*script.terms)
    dish_name = terms(instructions.title or "")  # a line that has it is a heading
    outlines = own.outline([GET + text for _, text in items])
    for (line, text), outline in zip(items, outlines, strict=True):
        own_words = (range(max(x.start - 1, 0), x.stop - 1) for x in outline.ingredients)
        names = _trimmed(text, own_words)
        rest = terms(
            " ".join(x for n, x in enumerate(text.split()) if not any(n in y for y in names))
        )
        beside = sum(not (is_quantity(x) or is_unit(x)) for x in rest)
        label = names and beside <= THRESHOLDS.beside_a_name
        figure = any(map(is_quantity, rest)) and any(map(is_unit, rest)) and not terms(text) <= said
        figure = figure and not {x for x in terms(text) if not is_unit(x)} <= _heard(script, line)
        if (label or figure) and not (len(dish_name) > 1 and dish_name <= terms(text)):
            evidence = (Evidence(kind="screen", **line.model_dump()),)
            dish = max((x.dish for x in instructions.actions if x.start <= line.end), default=0)
            caption = Caption(text, "screen", THRESHOLDS.printed, evidence=evidence)
            found.append(
                ToldAction(line.start, line.end, caption, THRESHOLDS.printed_opens, names, dish)
            )
    return found


def _heard(script: Script, line: TimedText) -> frozenset[str]:
    """The terms that are said while a line is shown, with their numbers in digits."""
    start, end = line.start - THRESHOLDS.lag, line.end + THRESHOLDS.lag
    words = (word.text for word in script.words if start <= word.start <= end)
    return terms(alpha2digit(" ".join(words), "en", threshold=0))


def _with_printed(spoken: Sequence[ToldAction], printed: Sequence[ToldAction]) -> list[ToldAction]:
    """An ingredient or a figure that is printed and never told is an action, in its place."""
    found, known = list(spoken), terms(" ".join(action.caption.text for action in spoken))
    for line in printed:
        wanted = terms(" ".join(name.split()[-1] for name in line.names) or line.caption.text)
        if not wanted <= known:
            known |= terms(line.caption.text)
            found.insert(sum(action.start <= line.start for action in found), line)
    return found
