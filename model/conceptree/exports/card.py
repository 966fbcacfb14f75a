"""A recipe card to print: one HTML file that holds its own pictures."""

from html import escape
from typing import IO

from conceptree.core.hierarchy import Concept
from conceptree.exports.exportable import Exportable
from conceptree.exports.plain import clock, one_line
from conceptree.exports.recipe import (
    actions_of,
    dish_name,
    method,
    pictures,
    recipe_markup,
    sentence,
    video_of,
)

POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_SURE = 0.5  # more likely right than wrong
_STYLE = """
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; color: #222; background: #fff;
  font: 16px/1.45 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0; font: 600 2rem/1.2 Georgia, serif }
h2 { margin: 0; font-size: 1.1rem }
section h2 { margin-top: 1.2rem }
section ul { columns: 2 14rem; column-gap: 2.5rem }
section li { break-inside: avoid }
section li::first-letter { text-transform: uppercase }
ol h2::before { content: counter(step) ". "; color: #a2461c }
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
    video, title = video_of(item), escape(dish_name(item))
    shown = pictures(item, video.concepts)
    picture_of = dict(zip((step.id for step in video.concepts), shown, strict=True))
    steps = [
        _skipped(step) if isinstance(step, str) else _step(step, picture_of[step.id])
        for step in method(video)
    ]
    facts = [f"{len(steps)} step{'' if len(steps) == 1 else 's'}", clock(video.length)]
    if video.servings:
        verb = "Makes" if video.servings[-1].isalpha() else "Serves"
        facts.insert(0, f"{verb} {escape(one_line(video.servings))}")
    things = "".join(f"<li>{escape(one_line(each.text))}</li>" for each in video.ingredients)
    # recipe-scrapers passes over a picture in the markup unless it is on the web, but reads this.
    cover = f'<meta property="og:image" content="{shown[-1]}">' if shown and shown[-1] else ""
    page = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
{cover}
<style>{_STYLE}</style>
<script type="application/ld+json">{recipe_markup(item, shown)}</script>
<main>
<h1>{title}</h1>
<p>{" · ".join(facts)}</p>
{things and f"<section><h2>Ingredients</h2><ul>{things}</ul></section>"}
<ol>
{"".join(steps)}
</ol>
</main>
</html>
"""
    out.write(page.encode())


def _skipped(step: str) -> str:
    return f"<li><div><h2>{escape(sentence(step))}</h2><p>Not found in the video</p></div></li>"


def _step(step: Concept, picture: str) -> str:
    image = f'<img alt="" src="{picture}">'
    actions = "".join(f"<li>{_marked(low)}</li>" for low in actions_of(step))
    return (
        f"<li>{image if picture else ''}<div><h2>{_marked(step)}</h2>"
        f"<p>{clock(step.start)} – {clock(step.end)}</p>"
        f"{actions and f'<ul>{actions}</ul>'}</div></li>"
    )


def _marked(concept: Concept) -> str:
    """A caption that the model wrote is a guess unless it is sure, and has words to go by."""
    worded = any(each.kind != "picture" for each in concept.evidence or [])
    sure = concept.caption_source != "generated" or (worded and concept.confidence >= _SURE)
    return escape(sentence(concept.caption)) + ("" if sure else " <small>(a guess)</small>")
