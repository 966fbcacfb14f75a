"""A recipe card to print: one HTML file that holds its own pictures."""

from base64 import b64encode
from html import escape
from typing import IO

from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Concept
from conceptree.exports.exportable import Exportable
from conceptree.exports.plain import clock, one_line

POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_PICTURE_WIDTH = 480
_SURE = 0.5  # more likely right than wrong
_STYLE = """
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; color: #222; background: #fff;
  font: 16px/1.45 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0; font: 600 2rem/1.2 Georgia, serif }
h2 { margin: 0; font-size: 1.1rem }
h2::before { content: counter(step) ". "; color: #a2461c }
p { margin: .2rem 0; color: #595959; font-size: .9rem }
ol { margin: 1.2rem 0; padding: 0; list-style: none }
ol > li { display: flex; gap: 1.2rem; align-items: flex-start; padding: .9rem 0;
  border-top: 1px solid #ddd; counter-increment: step; break-inside: avoid }
small { color: #595959; font-weight: normal }
ul { margin: .3rem 0 0; padding-left: 1.1rem }
img { flex: none; width: 32%; max-height: 11rem; object-fit: contain; border-radius: 6px }
@page { margin: 16mm }
@media print { body { margin: 0; max-width: none; font-size: 11pt } img { width: 26% } }
"""


def write_card(item: Exportable, out: IO[bytes]) -> None:
    analysis = item.analysis
    given = item.title if item.title != analysis.source else None
    title = escape(one_line(given)) if given else _sentence(item.stem.replace("_", " "))
    count = len(analysis.concepts)
    steps = "\n".join(map(_step, analysis.concepts, _pictures(item)))
    page = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{_STYLE}</style>
<main>
<h1>{title}</h1>
<p>{count} step{"" if count == 1 else "s"} · {clock(analysis.length)}</p>
<ol>
{steps}
</ol>
</main>
</html>
"""
    out.write(page.encode())


def _pictures(item: Exportable) -> list[bytes]:
    """One for each step; empty where there is no picture to take."""
    from conceptree.media.thumbnails import thumbnails

    steps = item.analysis.concepts
    seconds = [(s.start + s.end) / 2 if s.key_frame is None else s.key_frame for s in steps]
    try:
        pictures = thumbnails(item.required_media(), seconds, _PICTURE_WIDTH)
    except ConceptreeError:
        pictures = []
    return pictures or [b""] * len(steps)


def _step(step: Concept, picture: bytes) -> str:
    image = f'<img alt="" src="data:image/jpeg;base64,{b64encode(picture).decode()}">'
    lows = {low.caption: low for low in step.children if low.caption != step.caption}
    actions = "".join(f"<li>{_marked(low)}</li>" for low in lows.values())
    return (
        f"<li>{image if picture else ''}<div><h2>{_marked(step)}</h2>"
        f"<p>{clock(step.start)} – {clock(step.end)}</p>"
        f"{actions and f'<ul>{actions}</ul>'}</div></li>"
    )


def _marked(concept: Concept) -> str:
    """A caption that the model wrote is a guess unless it is sure, and has words to go by."""
    worded = any(each.kind != "picture" for each in concept.evidence or [])
    sure = concept.caption_source != "generated" or (worded and concept.confidence >= _SURE)
    return _sentence(concept.caption) + ("" if sure else " <small>(a guess)</small>")


def _sentence(caption: str) -> str:
    line = one_line(caption)
    return escape(line[:1].upper() + line[1:])
