"""A paste without its HTML, Markdown or JSON-LD. Nothing that it points to is fetched."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from functools import cache
from html import unescape
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_HTML = re.compile(r"</(?:p|li|div|h[1-6]|tr|[ou]l|script|body)>|<(?:br ?/?|li|p)>", re.I)
# It may follow a few lines of text, or the opening of a code block.
_JSON = re.compile(r'\s*+(?:[^<{\n]*+\n\s*+){0,5}?(?:```\w*+\s*+)?(?=\{\s*"|\[\s*[{"])')
_NOT_THE_RECIPE = "//nav | //footer | //aside | //button | //select | //figcaption"
_LONGEST_MARKED_LINE = 2000
_DEEPEST = 12
_MINUTE = timedelta(minutes=1)


class Fields(NamedTuple):
    """What a schema.org Recipe says, as plain text."""

    title: str
    servings: str
    ingredients: list[str]
    steps: list[str]
    times: list[str]  # as lines, such as "Prep time: 10 minutes"


def is_json(text: str) -> bool:
    return bool(_JSON.match(text))


def recipe_fields(text: str) -> Fields | None:
    """Of the first Recipe in JSON, or in a page's JSON-LD or microdata."""
    if start := _JSON.match(text):
        data = text[start.end() : max(map(text.rfind, "]}")) + 1].replace("</", r"<\/")
        text = f'<script type="application/ld+json">{data}</script>'
    elif not ("<" in text and re.search(r"ld\+json|schema\.org/Recipe", text)):
        return None
    import extruct

    with suppress(RecursionError):
        found = extruct.extract(
            text.encode(errors="replace"),
            syntaxes=["json-ld", "microdata"],
            uniform=True,
            errors="ignore",
        )
        for node in _objects(found):
            steps = _texts(node, "recipeInstructions", "instructions", "directions", "steps")
            if steps and ("Recipe" in str(node.get("@type")) or "@type" not in node):
                return Fields(
                    next(iter(_texts(node, "name", "title")), ""),
                    max(_texts(node, "recipeYield", "servings"), key=len, default=""),
                    _texts(node, "recipeIngredient", "ingredients"),
                    steps,
                    list(_times(node)),
                )
    return None


def without_html(text: str) -> str:
    """A line for each block, with headings and items marked as Markdown marks them."""
    if not _HTML.search(text):
        return text
    import html_text

    page = html_text.parse_html(text)
    for element in page.xpath(_NOT_THE_RECIPE):
        if element.getparent() is not None:
            element.drop_tree()
    for heading in page.xpath("//h1 | //h2 | //h3 | //h4 | //h5 | //h6"):
        heading.text = f"{'#' * int(heading.tag[1])} {heading.text or ''}"
    for items in page.xpath("//ol | //ul"):
        for number, item in enumerate(items.findall("li"), 1):
            item.text = (f"{number}. " if items.tag == "ol" else "• ") + (item.text or "")
    return str(html_text.extract_text(page))


def without_markdown(line: str) -> str:
    """Less its emphasis, pictures and links' addresses, and with entities written out."""
    if len(line) > _LONGEST_MARKED_LINE or not re.search(r"[*_`\[<&\\]", line):
        return line
    parts = _markdown().parseInline(re.sub(r"(?<=\d)\*(?=\d)", r"\\*", line))[0].children or []
    return "".join(part.content for part in parts if part.type in ("text", "code_inline"))


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt()


def _times(node: dict[str, Any]) -> Iterator[str]:
    from isodate import parse_duration

    for name in ("prep", "cook", "total"):
        for text in _texts(node, f"{name}Time")[:1]:
            with suppress(ValueError, OverflowError):  # many sites write "10 minutes" here
                minutes = parse_duration(text, as_timedelta_if_possible=False).tdelta / _MINUTE
                text = f"{minutes:g} minutes"
            yield f"{name.title()} time: {text}"


def _objects(data: Any, depth: int = 0) -> Iterator[dict[str, Any]]:
    if isinstance(data, dict):
        yield data
        data = list(data.values())
    if isinstance(data, list) and depth < _DEEPEST:
        for part in data:
            yield from _objects(part, depth + 1)


def _texts(data: Any, *keys: str) -> list[str]:
    """Those under the first of these keys that has any. A section gives its items, not its name."""
    if isinstance(data, dict):
        if data.get("@type") == "HowToTip":
            return []
        inner = "itemListElement", "text", "name"
        keys = keys or (("text", *inner) if data.get("@type") == "HowToStep" else inner)
        return next(filter(None, (_texts(data.get(key)) for key in keys)), [])
    if isinstance(data, list):
        return [text for part in data for text in _texts(part)]
    if not isinstance(data, str | int):
        return []
    plain = re.sub(
        r"</?(?:a|b|i|em|strong|span|img)\b[^<>]*>", "", without_html(unescape(str(data)))
    )
    return [plain.strip()] if plain.strip() else []
