"""Captions that repeat what is said or shown, for a video that no model can name."""

from conceptree.captions.caption import Caption
from conceptree.core.hierarchy import Evidence, TimedText
from conceptree.language.english import sentences
from conceptree.observations.footage import Footage
from conceptree.observations.speech import said_during

_LONGEST_QUOTE = 100  # characters
_AT_BEST = 0.5  # the confidence of a whole quote: it is true, but need not say what is done


def quote(footage: Footage, start: float, end: float) -> Caption | None:
    """What is said during a span, else what is written on screen."""
    if said := said_during(footage.observations.transcript, start, end):
        evidence = Evidence(kind="speech", start=round(start, 3), end=round(end, 3), text=said)
        text = shortened(said)
        return Caption(
            text, "speech", _AT_BEST * min(1, len(text) / len(said)), evidence=(evidence,)
        )
    return next((written(line, start, end) for line in footage.shown_during(start, end)), None)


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
