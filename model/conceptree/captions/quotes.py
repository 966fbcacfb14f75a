"""Captions that repeat what is said or shown, for a video that no model can name."""

from collections.abc import Sequence

from conceptree.captions.caption import Caption, Family, spans_of
from conceptree.language.english import sentences
from conceptree.observations.footage import Footage, Seconds
from conceptree.observations.speech import said_during

_LONGEST_QUOTE = 100  # characters
_CONFIDENCE = 0.3


def quoted(
    footage: Footage, actions: Sequence[Seconds], given: Sequence[Caption] | None
) -> list[Family]:
    """Where the model cannot name what happens: what is said or shown, else "Part 3"."""

    def caption(span: Sequence[float], number: str) -> Caption:
        if said := said_during(footage.observations.transcript, *span):
            return Caption(shortened(said), "speech", _CONFIDENCE)
        if shown := footage.shown_during(*span):
            return Caption(shortened(shown[0].text), "screen", _CONFIDENCE)
        return Caption(f"Part {number}", "none", 0.0)

    return [
        Family(
            given[n - 1] if given else caption(step, f"{n}"),
            spans,
            [caption(span, f"{n}.{m}") for m, span in enumerate(spans, 1)],
        )
        for n, (step, spans) in enumerate(zip(spans_of(actions), actions, strict=True), 1)
    ]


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
