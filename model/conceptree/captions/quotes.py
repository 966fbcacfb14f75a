"""Captions that repeat what is said or shown, for a video that no model can name."""

from conceptree.captions.headings import MOST_WORDS
from conceptree.core.caption import Caption
from conceptree.core.hierarchy import Evidence, TimedText
from conceptree.features.observed_video import ObservedVideo
from conceptree.language.scripts import sentence_case, sentences, word_count
from conceptree.language.tokens import tokens
from conceptree.observations.record import Observations
from conceptree.observations.sentences import sentences as spoken_sentences
from conceptree.reading.citing import as_said

_LONGEST_QUOTE = 100  # characters
_AS_IT_STARTS = 2.0  # seconds
_AT_BEST = 0.5  # the confidence of a whole quote: it is true, but need not say what is done


def quote(observed: ObservedVideo, start: float, end: float) -> Caption | None:
    """The first whole sentence that is said during a span and is short, else what is on screen."""
    seen = observed.observations
    during = [line for line in seen.transcript if start <= (line.start + line.end) / 2 < end]
    said = spoken_sentences(during, seen.language)
    for sentence in said:
        if len(sentence.text) <= _LONGEST_QUOTE:
            share = len(sentence.text) / sum(len(each.text) for each in said)
            evidence = Evidence(kind="speech", **sentence.model_dump())
            return Caption(sentence.text, "speech", _AT_BEST * share, evidence=(evidence,))
    return next((written(line, start, end) for line in observed.shown_during(start, end)), None)


def heading(observed: ObservedVideo, start: float, end: float) -> Caption | None:
    """A few words that come on screen in the silence as a step starts, and are soon gone."""
    for line in observed.observations.screen_text:
        opens = abs(line.start - start) <= _AS_IT_STARTS and line.end < (start + end) / 2
        heard = any(x.start < line.start < x.end for x in observed.observations.transcript)
        if (
            opens
            and not heard
            and "; " not in line.text
            and 2 <= word_count(line.text) <= MOST_WORDS
        ):
            return _in_small_letters(written(line, start, end), observed.observations)
    return None


def _in_small_letters(title: Caption, seen: Observations) -> Caption:
    """If it is all capitals, and the speech shows how each of its words is written."""
    said = " ".join(line.text for line in seen.transcript)
    if not title.text.isupper() or not {*tokens(title.text)} <= {*tokens(said)}:
        return title
    return title._replace(text=sentence_case(as_said(title.text.lower(), said.split())))


def written(line: TimedText, start: float, end: float) -> Caption:
    """A line on screen. The more of the span it is shown for, the surer it is that it names it."""
    share = (min(end, line.end) - max(start, line.start)) / (end - start)
    evidence = Evidence(kind="screen", **line.model_dump())
    return Caption(shortened(line.text), "screen", (1 + share) / 2, evidence=(evidence,))


def shortened(text: str) -> str:
    """Whole sentences while they fit, else whole words."""
    first, *rest = sentences(" ".join(text.split())) or [""]
    for sentence in rest:
        if len(first) + len(sentence) >= _LONGEST_QUOTE:
            break
        first += f" {sentence}"
    if len(first) <= _LONGEST_QUOTE:
        return first
    return first[:_LONGEST_QUOTE].rsplit(" ", 1)[0] + "…"
