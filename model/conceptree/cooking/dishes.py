"""A paste that holds several recipes, and which of them a video is about."""

import re
from itertools import pairwise

from conceptree.cooking.facts import servings_in
from conceptree.cooking.layout import Line
from conceptree.cooking.lines import ENDED
from conceptree.cooking.pantry import foods_in
from conceptree.language.english import stems

_ENOUGH_SAID = 0.3  # of a recipe's things, for the speech to tell which is made
_AS_WELL = 0.5  # of the share that the likeliest recipe has


def dish_made(lines: list[Line], said: str) -> list[int]:
    """The places of the lines to read: all, unless some are of a recipe that the video lacks.

    Without speech, a part that has a yield of its own is another recipe, and an icing is not.
    """
    parts = [range(a, b) for a, b in pairwise([0, *_beginnings(lines), len(lines)])]
    if len(parts) == 1:
        return list(parts[0])
    heard = stems(said)
    things = [_things([lines[n] for n in part]) for part in parts]
    # Salt and butter are in both, and say nothing.
    own = [each - frozenset().union(*things[:n], *things[n + 1 :]) for n, each in enumerate(things)]
    shares = [len(each & heard) / max(len(each), 1) for each in own]
    yields = [any(servings_in(lines[n].text) for n in part) for part in parts]
    if max(shares) >= _ENOUGH_SAID:
        kept = [share >= _AS_WELL * max(shares) for share in shares]
    else:
        kept = [not (n and yields[0] and yields[n]) for n in range(len(parts))]
    return [n for part, keep in zip(parts, kept, strict=True) if keep for n in part]


def _things(lines: list[Line]) -> frozenset[str]:
    listed = " ".join(line.text for line in lines if line.kind in ("quantity", "phrase"))
    named = " ".join(food.name for food in foods_in(listed)) or re.sub(r"\d", "", listed)
    return stems(named)


def _beginnings(lines: list[Line]) -> list[int]:
    """Each title that follows a list and its method, and has a list and a method under it."""
    found: list[int] = []
    listed = told = False
    title = None
    for n, line in enumerate(lines):
        tells = line.kind in ("instruction", "sentence") or line.number is not None
        if line.kind == "quantity" and not (told and line.number is not None):
            if told and title is not None:
                found.append(title)
            listed, told, title = True, False, None
        elif told and title is None and _is_title(line):
            title = n
        elif line.opens == "aside":
            title = None
        elif tells and listed and not (line.opens or _is_title(line)):
            # A line or two about the dish may stand under its title.
            about = title is not None and n - title <= 2 and line.kind == "sentence"
            told, title = True, title if about and not line.marked else None
    return found if told else found[:-1]


def _is_title(line: Line) -> bool:
    """ "For the icing:" is none."""
    part = line.text.endswith(":") or re.match(r"(?i)(?:for|to|für|pour|para|per) ", line.text)
    plain = not (line.marked or line.opens or part or ENDED.search(line.text))
    named = line.kind == "phrase" or (
        line.kind == "instruction" and (line.spaced or line.level > 0)
    )
    return plain and named and len(line.text.split()) < 8
