"""Names for silent steps and actions, from their key frames, by a server that takes pictures."""

from collections.abc import Sequence

import numpy as np

from conceptree.captions.captioned_step import CaptionedStep, spans_of
from conceptree.core.caption import Caption, is_learned
from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Evidence
from conceptree.features.observed_video import ObservedVideo
from conceptree.language.scripts import sentence_case
from conceptree.reading.server import pictures
from conceptree.reading.server.chat import ServerFailed
from conceptree.reading.server.reader import ServerReader

MOST_FRAMES = 40
_CONFIDENCE = 0.5  # nothing bears it out

_Span = tuple[float, float]


def pictured(
    captioned: Sequence[CaptionedStep], observed: ObservedVideo, reader: ServerReader
) -> list[CaptionedStep]:
    """Steps come before actions, and longer ones before shorter ones."""
    steps = [(a, b) for a, b in spans_of([x.actions for x in captioned]).tolist()]
    actions = [[(a, b) for a, b in x.actions.tolist()] for x in captioned]
    highs = [step for step, x in zip(steps, captioned, strict=True) if _is_silent(x.caption)]
    lows = [
        span
        for spans, x in zip(actions, captioned, strict=True)
        for span, child in zip(spans, x.children, strict=False)
        if _is_silent(child)
    ]
    wanted = [x for each in (highs, lows) for x in sorted(each, key=lambda x: x[0] - x[1])]
    names = _names(list(dict.fromkeys(wanted))[:MOST_FRAMES], observed, reader)

    def named(caption: Caption, span: _Span) -> Caption:
        if not (text := names.get(span, "")) or not _is_silent(caption):
            return caption
        evidence = Evidence(kind="picture", start=round(span[0], 3), end=round(span[1], 3), text="")
        return Caption(sentence_case(text), "generated", _CONFIDENCE, evidence=(evidence,))

    return [
        CaptionedStep(named(x.caption, step), x.actions, list(map(named, x.children, spans)))
        for x, step, spans in zip(captioned, steps, actions, strict=True)
    ]


def _is_silent(caption: Caption) -> bool:
    return not is_learned(caption) and all(x.kind == "picture" for x in caption.evidence)


def _names(
    spans: Sequence[_Span], observed: ObservedVideo, reader: ServerReader
) -> dict[_Span, str]:
    stills, names = observed.observations.stills, dict[_Span, str]()
    if not (spans and stills and observed.has_frames) or reader.warnings:
        return names
    try:
        if pictures.takes_pictures(reader.chat):
            moments = [moment or 0.0 for moment in observed.key_frames(np.array(spans))]
            for span, jpeg in zip(spans, stills(moments, pictures.WIDTH), strict=False):
                language = reader.language, reader.language_name
                names[span] = pictures.work_in(reader.chat, jpeg, *language)
    except ServerFailed as error:
        reader.failed(error, "silent steps are named without it")
    except ConceptreeError as error:
        if error.code != "decode_failed":
            raise
    return names
