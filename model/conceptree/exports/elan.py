"""An ELAN annotation file (EAF 3.0), with actions as subdivisions of steps."""

from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import count
from mimetypes import guess_type
from typing import IO
from urllib.parse import quote
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from conceptree.core.hierarchy import Analysis, TimedText, VideoAnalysis
from conceptree.exports.exportable import Exportable
from conceptree.exports.plain import milliseconds, one_line

_Span = tuple[int, int, str]
_CAUTION_SECONDS = 1.0  # a caution has only a start, and an annotation needs a length
_SCHEMA = {
    "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
    "xsi:noNamespaceSchemaLocation": "http://www.mpi.nl/tools/elan/EAFv3.0.xsd",
}


def write_elan(item: Exportable, out: IO[bytes]) -> None:
    now = datetime.now(UTC).isoformat(timespec="seconds")
    root = Element("ANNOTATION_DOCUMENT", _SCHEMA, AUTHOR="", DATE=now, FORMAT="3.0", VERSION="3.0")
    header = SubElement(root, "HEADER", MEDIA_FILE="", TIME_UNITS="milliseconds")
    name = item.video_name
    urls = {"MEDIA_URL": f"file:///{quote(name)}", "RELATIVE_MEDIA_URL": f"./{name}"}
    SubElement(header, "MEDIA_DESCRIPTOR", urls, MIME_TYPE=guess_type(name)[0] or "video/*")
    order = SubElement(root, "TIME_ORDER")
    slots: dict[tuple[str, int], str] = {}
    numbers = count(1)
    for tier_name, spans in _tiers(item.analysis).items():
        tier = SubElement(root, "TIER", TIER_ID=tier_name, LINGUISTIC_TYPE_REF="span")
        if tier_name == "actions":
            tier.attrib.update(LINGUISTIC_TYPE_REF="part", PARENT_REF="steps")
        for start, end, text in spans:
            # A subdivision shares its parent's time slots; unrelated tiers must not.
            family = tier.get("PARENT_REF", tier_name)
            annotation = SubElement(
                SubElement(tier, "ANNOTATION"),
                "ALIGNABLE_ANNOTATION",
                ANNOTATION_ID=f"a{next(numbers)}",
                TIME_SLOT_REF1=slots.setdefault((family, start), f"ts{len(slots) + 1}"),
                TIME_SLOT_REF2=slots.setdefault((family, end), f"ts{len(slots) + 1}"),
            )
            SubElement(annotation, "ANNOTATION_VALUE").text = one_line(text)
    for (_, time), slot in sorted(slots.items(), key=lambda entry: entry[0][1]):
        SubElement(order, "TIME_SLOT", TIME_SLOT_ID=slot, TIME_VALUE=str(time))
    alignable = {"TIME_ALIGNABLE": "true", "GRAPHIC_REFERENCES": "false"}
    SubElement(root, "LINGUISTIC_TYPE", alignable, LINGUISTIC_TYPE_ID="span")
    subdivision = alignable | {"CONSTRAINTS": "Time_Subdivision"}
    SubElement(root, "LINGUISTIC_TYPE", subdivision, LINGUISTIC_TYPE_ID="part")
    SubElement(root, "CONSTRAINT", STEREOTYPE="Time_Subdivision", DESCRIPTION="Tiles its parent")
    indent(root)
    ElementTree(root).write(out, encoding="UTF-8", xml_declaration=True)


def _tiers(analysis: Analysis) -> dict[str, list[_Span]]:
    steps = analysis.concepts
    actions = [low for high in steps for low in high.children]
    lines = {
        name: [TimedText(start=c.start, end=c.end, text=c.caption) for c in concepts]
        for name, concepts in (("steps", steps), ("actions", actions))
    }
    lines["cautions"] = [
        TimedText(start=start, end=start + _CAUTION_SECONDS, text=caution.text)
        for step in steps
        for caution in step.cautions or ()
        for start in [min(caution.start, analysis.length - _CAUTION_SECONDS)]
    ]
    if isinstance(analysis, VideoAnalysis):
        lines.update(speech=analysis.transcript, screen=analysis.screen_text)
    return {name: _without_overlap(tier) for name, tier in lines.items() if tier}


def _without_overlap(lines: Iterable[TimedText]) -> list[_Span]:
    """ELAN allows no overlap within a tier, so lines that overlap become one."""
    spans: list[tuple[int, int, list[str]]] = []
    for line in sorted(lines, key=lambda line: line.start):
        start, end, texts = max(0, milliseconds(line.start)), milliseconds(line.end), list[str]()
        if start < end:
            if spans and start < spans[-1][1]:
                start, reached, texts = spans.pop()
                end = max(end, reached)
            texts.append(line.text)
            spans.append((start, end, texts))
    return [(start, end, " ".join(texts)) for start, end, texts in spans]
