"""A recipe card or a guide, to print or send: one HTML file that holds its own pictures."""

from html import escape
from typing import IO

from conceptree.exports.exportable import Exportable
from conceptree.exports.guide.content import Line, Step, illustrated
from conceptree.exports.guide.how_to import how_to_markup
from conceptree.exports.guide.pictures import data_address, web_cover
from conceptree.exports.recipe import recipe_markup

POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_STYLE = """
body { margin: 2rem auto; padding: 0 1rem; color: #222; background: #fff;
  font: 16px/1.45 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0; font-size: 2rem; line-height: 1.2 }
h2 { margin: 0; font-size: 1.1rem }
section h2 { margin-top: 1.2rem }
section ul { margin: .3rem 0 0; padding-left: 1.1rem; columns: 2 14rem; column-gap: 2.5rem }
section li { break-inside: avoid }
section li::first-letter { text-transform: uppercase }
p { margin: .2rem 0; color: #595959; font-size: .9rem }
ol { margin: 1.2rem 0; padding: 0; list-style: none }
ol > li { padding: .9rem 0; border-top: 1px solid #ddd; counter-increment: step }
.caution { margin: .5rem 0; padding: .4rem .7rem; border: 1px solid #a66a00; border-left-width: 6px;
  border-radius: 4px; color: #4d3200; background: #fcf3dc; font-size: inherit;
  break-inside: avoid; print-color-adjust: exact }
small { color: #595959; font-weight: normal }
img { display: block; max-width: 100%; border-radius: 6px }
@page { margin: 14mm; @bottom-right { content: counter(page) " / " counter(pages);
  color: #595959; font: 9pt system-ui, sans-serif } }
@media print { body { max-width: none !important; margin: 0; padding: 0; font-size: 11pt } }
"""
_RECIPE_STYLE = """
body { max-width: 46rem }
h1 { font-family: Georgia, serif }
ol h2::before { content: counter(step) ". "; color: #a2461c }
ol > li { display: grid; grid-template-columns: auto 1fr; grid-template-rows: auto auto 1fr;
  break-inside: avoid }
ol > li > * { grid-column: 2 }
ol > li > img { grid-area: 1 / 1 / 4 / 2; margin-right: 1.2rem }
ol > li > div { grid-row: 3 }
ol ul { grid-row: 2; margin: .3rem 0 0; padding-left: 1.1rem }
img { max-width: min(14rem, 30vw); max-height: 12rem }
ul img { margin: .3rem 0 }
"""
_GUIDE_STYLE = """
body { max-width: 64rem }
ol h2 { font-size: 1.25rem }
ol h2::before { content: counter(step) ". "; color: #1f6f50 }
header { display: flex; gap: 1rem; justify-content: space-between; align-items: baseline;
  break-inside: avoid; break-after: avoid }
header p { flex: none }
ol ul { margin: 0; padding: 0; list-style: none; counter-reset: action }
ul > li { break-inside: avoid }
ol ul > li { margin-top: .7rem; counter-increment: action }
ol ul > li::before { content: counter(step) "." counter(action); margin-right: .5em;
  color: #1f6f50; font-weight: 600 }
img { max-height: 44rem; margin: .4rem 0; outline: 1px solid #bbb; outline-offset: -1px }
@media print { img { max-height: 100mm } h1 { font-size: 1.7rem }
  ol { margin: .5rem 0 } ol > li { padding: .5rem 0 .2rem } ol ul > li { margin-top: .4rem } }
"""


def write_card(item: Exportable, out: IO[bytes]) -> None:
    guide = illustrated(item)
    title, markup, cover = escape(guide.title), how_to_markup(guide), ""
    if guide.is_recipe:
        shown = [step.heading.picture for step in guide.steps if step.heading.picture]
        image = web_cover(item) or (data_address(shown[-1]) if shown else None)
        markup = recipe_markup(item, image)
        # recipe-scrapers passes over a data address in the markup, but reads it here.
        cover = f'<meta property="og:image" content="{escape(image)}">' if image else ""
    needs = "".join(f"<li>{escape(text)}</li>" for text in guide.needs)
    page = f"""<!doctype html>
<html lang="{escape(item.video.language or "en")}">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
{cover}
<style>{_STYLE}{_RECIPE_STYLE if guide.is_recipe else _GUIDE_STYLE}</style>
<script type="application/ld+json">{markup}</script>
<main>
<h1>{title}</h1>
<p>{escape(" · ".join(guide.facts))}</p>
{needs and f"<section><h2>{guide.needs_heading}</h2><ul>{needs}</ul></section>"}
<ol>
{"".join(map(_step, guide.steps))}
</ol>
</main>
</html>
"""
    out.write(page.encode())


def _step(step: Step) -> str:
    heading = step.heading
    actions = "".join(f"<li>{_noted(x)}{_cautions(x)}{_picture(x)}</li>" for x in step.actions)
    when = f'<a href="{escape(step.link)}">{step.when}</a>' if step.link else step.when
    return (
        f"<li><header><h2>{_noted(heading)}</h2><p>{when}</p></header>"
        f"{_cautions(heading)}{_picture(heading)}{actions and f'<ul>{actions}</ul>'}</li>"
    )


def _noted(line: Line) -> str:
    return escape(line.text) + (line.note and f" <small>({line.note})</small>")


def _cautions(line: Line) -> str:
    told = "".join(f'<p class="caution"><b>Caution:</b> {escape(x)}</p>' for x in line.cautions)
    return told and f"<div>{told}</div>"


def _picture(line: Line) -> str:
    return f'<img alt="" src="{data_address(line.picture)}">' if line.picture else ""
