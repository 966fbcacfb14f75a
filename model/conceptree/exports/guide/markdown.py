"""A guide as Markdown: the text alone, or a zip that has its pictures too."""

import re
from collections.abc import Iterator
from typing import IO
from zipfile import ZipFile

from conceptree.exports.exportable import Exportable
from conceptree.exports.guide.content import Guide, Line, guide_of, illustrated

# CommonMark's marks, and those that GitHub and wikis add for tables, strikes and mathematics.
_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$]|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)(?=[.)](?: |$))")


def write_markdown(item: Exportable, out: IO[bytes]) -> None:
    out.write(_document(guide_of(item)))


def write_markdown_zip(item: Exportable, out: IO[bytes]) -> None:
    guide = illustrated(item)
    with ZipFile(out, "w") as archive:
        archive.writestr(f"{item.stem}.md", _document(guide))
        for line in guide.lines():
            if line.picture:
                archive.writestr(_picture_path(line), line.picture)


def _document(guide: Guide) -> bytes:
    return ("\n\n".join(_blocks(guide)) + "\n").encode()


def _blocks(guide: Guide) -> Iterator[str]:
    yield f"# {_plain(guide.title)}"
    yield _plain(" · ".join(guide.facts))
    if guide.needs:
        yield f"## {guide.needs_heading}"
        yield "\n".join(f"- {_plain(text)}" for text in guide.needs)
    for step in guide.steps:
        yield f"## {step.heading.number}. {_noted(step.heading)}"
        yield f"*[{step.when}]({step.link})*" if step.link else f"*{step.when}*"
        yield from _under(step.heading)
        for number, action in enumerate(step.actions, 1):
            marker = f"{number}. "
            yield marker + _noted(action)
            yield from (" " * len(marker) + block for block in _under(action))


def _under(line: Line) -> Iterator[str]:
    yield from (f"> **Caution:** {_plain(text)}" for text in line.cautions)
    if line.picture:
        yield f"![{_plain(line.text)}]({_picture_path(line)})"


def _picture_path(line: Line) -> str:
    return f"pictures/step-{line.number.replace('.', '-')}.jpg"


def _noted(line: Line) -> str:
    return _plain(line.text) + (line.note and f" *({line.note})*")


def _plain(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\", _MARKUP.sub(r"\\\g<0>", text))
