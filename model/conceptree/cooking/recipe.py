"""A recipe's text, as people paste it, split into its steps."""

import re
from itertools import pairwise

from conceptree.cooking.wording import VERBS
from conceptree.core.errors import ConceptreeError
from conceptree.core.options import AnalysisOptions
from conceptree.language.english import sentences

MOST_STEPS = 200
_NUMBER = r"(?:step\s*\d{1,3}\s*[.:)\-–—]?|\(?\d{1,3}\s*(?:[.)](?!\d)|[:\-–—](?!\s*\d)))"
_MARK = re.compile(rf"(?:{_NUMBER}|[-*+–—](?=\s)|[•◦▪‣·●▢□☐])\s*", re.I)
_NUMBERED = re.compile(_NUMBER, re.I)
_METHOD = r"instructions?|directions?|method|steps|preparation|procedure|how to make(?: it)?"
_OTHER = r"ingredients?|equipment|you(?:'ll| will) need|notes?|tips?|nutrition(?: facts)?"
_HEADING = re.compile(
    rf"[#*\s]*(?:(?P<method>{_METHOD})|{_OTHER})[*\s]*(?::[*\s]*(?P<rest>.*))?", re.I
)
# A terminal's colours, and the unseen marks of web pages, would hide an item's number.
_UNSEEN = re.compile(r"\x1b\[[\d;]*[A-Za-z]|[\u00ad\u200b\u200e\u200f\u2060\ufeff]")


def checked_recipe(options: AnalysisOptions) -> list[str]:
    """The commentary's steps, unless there are too many, or not one for each span."""
    steps = recipe_steps(options.commentary or "")
    if len(steps) > MOST_STEPS:
        message = f"The recipe has {len(steps)} steps; the most is {MOST_STEPS}."
        raise ConceptreeError("bad_commentary", message)
    if steps and options.spans and len(steps) != len(options.spans):
        message = f"There are {len(options.spans)} spans, but {len(steps)} steps in the recipe."
        raise ConceptreeError("bad_spans", message)
    return steps


def recipe_steps(text: str) -> list[str]:
    """Numbered or bulleted items, else lines, else sentences. Ingredients are not steps."""
    lines = _method([" ".join(line.split()) for line in _UNSEEN.sub("", text).splitlines()])
    lines = [part for line in lines for part in _inline_items(line)]
    for mark in (_NUMBERED, _MARK):
        if any(mark.match(line) for line in lines):
            return [step for step in _items(lines, mark) if step]
    paragraphs = [part.strip().split("\n") for part in re.split(r"\n{2,}", "\n".join(lines))]
    paragraphs = [_unwrapped(paragraph) for paragraph in paragraphs]
    steps = [line for paragraph in paragraphs for line in paragraph if re.search(r"\w", line)]
    return sentences(steps[0], VERBS) if len(steps) == 1 else steps


def _method(lines: list[str]) -> list[str]:
    """The lines under a heading such as "Method"; with no such heading, all but the ingredients."""
    sections: list[tuple[str, list[str]]] = [("untitled", [])]
    for line in lines:
        kind, body = sections[-1]
        if heading := _HEADING.fullmatch(line):
            sections.append(("method" if heading["method"] else "other", [heading["rest"] or ""]))
        elif kind == "other" and any(body) and _ends_the_list(line, body):
            sections.append(("untitled", [line]))
        elif line or body[-1:] != [""]:  # one blank line stands for many
            body.append(line)
    wanted = "method" if any(kind == "method" for kind, _ in sections) else "untitled"
    if len(sections) > 2 and wanted == "untitled" and sections[-1][0] == wanted:
        sections = sections[1:]  # a title above the ingredients
    return [line for kind, body in sections if kind == wanted for line in body]


def _ends_the_list(line: str, body: list[str]) -> bool:
    return not body[-1] or bool(_NUMBERED.match(line) and not any(map(_NUMBERED.match, body)))


def _inline_items(line: str) -> list[str]:
    """ "1. Chop. 2. Fry." is two lines. Numbers must count up, so "heat to 350. Bake" is one."""
    starts = [0]
    if re.match(r"(?:step\s*)?\(?1\b", line, re.I):
        for found in re.finditer(r"(?<=\s)(?:step\s*)?\(?(\d+)[.):](?=\s)", line, re.I):
            if found[1] == str(len(starts) + 1):
                starts.append(found.start())
    return [line[start:end].strip() for start, end in pairwise([*starts, len(line)])]


def _items(lines: list[str], mark: re.Pattern[str]) -> list[str]:
    """What comes before the first mark is a title, and an unmarked line continues its item."""
    items: list[list[str]] = []
    for line in lines:
        bare = line[found.end() :] if (found := _MARK.match(line)) else line
        if mark.match(line):
            items.append([bare])
        elif items and not line.endswith(":") and not line.startswith("#"):
            items[-1].append(bare)
    return [" ".join(filter(None, item)) for item in items]


def _unwrapped(lines: list[str]) -> list[str]:
    """Prose that an editor wrapped is one line: its lines are long, and stop in mid-sentence."""
    broken = [line for line in lines[:-1] if len(line) > 50 and not line.endswith((".", "!", "?"))]
    prose = lines[-1].endswith((".", "!", "?")) and 2 * len(broken) >= len(lines) - 1
    return [" ".join(lines)] if prose else lines
