"""Chapter text for a YouTube description: from 0:00, three or more, each 10 s or longer."""

import re
import textwrap
from itertools import combinations, pairwise
from typing import IO

from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Concept
from conceptree.exports.exportable import Exportable
from conceptree.exports.plain import clock, one_line

_SHORTEST = 10
_FEWEST = 3
SHORTEST_VIDEO = _SHORTEST * _FEWEST  # seconds
_LONGEST_TITLE = 100
_MOST_BYTES = 5000  # of a description
_MOST = 100  # chapters, so that each title has some room in it
_MOST_CUTS_TRIED = 200  # each pair of them is
# YouTube refuses a description that holds an angle bracket.
_NO_BRACKETS = str.maketrans("<>", "‹›")


def write_youtube(item: Exportable, out: IO[bytes]) -> None:
    length = int(item.analysis.length)
    if length < SHORTEST_VIDEO:
        raise ConceptreeError(
            "too_short",
            f"YouTube needs {_FEWEST} chapters of {_SHORTEST} seconds or more, and "
            f"{item.analysis.source} is only {length} seconds long.",
        )
    concepts = item.concepts
    starts = _spaced_starts(concepts, length, _SHORTEST)
    if len(starts) > _MOST:
        starts = _spaced_starts(concepts, length, length // _MOST + 1)
    if len(starts) < _FEWEST:
        starts = _three_starts(concepts, length)
    chapters = {a: _captions(concepts, a, b) for a, b in pairwise([*starts, length + 1])}
    for room in range(_LONGEST_TITLE, 0, -1):
        text = "".join(f"{clock(at)} {_title(each, room)}\n" for at, each in chapters.items())
        if len(text.encode()) <= _MOST_BYTES:
            break
    out.write(text.encode())


def _title(captions: list[str], room: int) -> str:
    """Whole captions while they fit, else whole words of the first."""
    plain = (one_line(caption).translate(_NO_BRACKETS) for caption in captions)
    title, *rest = dict.fromkeys(re.sub(r"(?<!\.)[.。;]$", "", x) or x for x in plain)
    for caption in rest:
        if len(longer := f"{title.rstrip('.')}; {caption}") > room:
            break
        title = longer
    return title if len(title) <= room else textwrap.wrap(title, room - 1)[0].rstrip(".;,") + "…"


def _spaced_starts(concepts: list[Concept], length: int, shortest: int) -> list[int]:
    """As many of the concepts' starts as fit. One that does not joins the chapter before it."""
    starts = [0]
    # What follows the last concept is the outro.
    for second in [*(concept.start for concept in concepts), *(x.end for x in concepts[-1:])]:
        if starts[-1] + shortest <= round(second) <= length - _SHORTEST:
            starts.append(round(second))
    return starts


def _three_starts(concepts: list[Concept], length: int) -> list[int]:
    """Two cuts: where a concept starts if possible, else where one ends or a child starts."""
    edges = [0, *(round(concept.start) for concept in concepts), length]
    anywhere = [length // 3, 2 * length // 3, *((a + b) // 2 for a, b in pairwise(edges))]
    inner = [round(low.start) for concept in concepts for low in concept.children]
    inner += [round(concept.end) for concept in concepts]
    inner = inner[:: len(inner) // _MOST_CUTS_TRIED + 1]
    cost = dict.fromkeys(anywhere, 3) | dict.fromkeys(inner, 1) | dict.fromkeys(edges, 0)

    def shortest(cuts: tuple[int, int]) -> int:
        return min(cuts[0], cuts[1] - cuts[0], length - cuts[1])

    allowed = (cuts for cuts in combinations(sorted(cost), 2) if shortest(cuts) >= _SHORTEST)
    return [0, *min(allowed, key=lambda cuts: (cost[cuts[0]] + cost[cuts[1]], -shortest(cuts)))]


def _captions(concepts: list[Concept], start: int, end: int) -> list[str]:
    def beginning_here(candidates: list[Concept]) -> list[str]:
        return [concept.caption for concept in candidates if start <= round(concept.start) < end]

    running = [c for c in concepts if round(c.start) < start < round(c.end)]
    captions = [caption for concept in running for caption in beginning_here(concept.children)]
    captions = captions or [f"{concept.caption} (continued)" for concept in running]
    captions = beginning_here(concepts) or captions
    if captions:
        return captions
    if not any(round(concept.start) < start for concept in concepts):
        return ["Intro" if start == 0 else "Intro (continued)"]
    return ["Break" if concepts[-1].start > start else "Outro"]
