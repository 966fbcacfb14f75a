"""A recipe card to print: one HTML file that holds its own pictures."""

from html import escape
from typing import IO

from conceptree.core.hierarchy import Concept
from conceptree.exports.exportable import Exportable
from conceptree.exports.method import Instruction, method
from conceptree.exports.plain import clock, one_line
from conceptree.exports.recipe import dish_name, pictures, recipe_markup, sentence, video_of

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
.caution { margin-top: .4rem; padding: .2rem .6rem; border-left: 3px solid #7d5300; color: #5c3d00;
  background: #fcf3dc; font-size: inherit }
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
    # Lines that share a step share its picture, which is shown once.
    steps = [_step(x, picture_of.pop(x.step.id, "") if x.step else "") for x in method(video)]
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


def _step(instruction: Instruction, picture: str) -> str:
    step = instruction.step
    image = f'<img alt="" src="{picture}">' if picture else ""
    when = f"{clock(step.start)} – {clock(step.end)}" if step else "Not found in the video"
    actions = [_marked(action.text, action.concept) for action in instruction.actions]
    actions += [f"{escape(sentence(x))} <small>(in the recipe)</small>" for x in instruction.lines]
    listed = "".join(f"<li>{action}</li>" for action in actions)
    cautions = "".join(
        f'<p class="caution"><b>Caution:</b> {escape(one_line(caution.text))}</p>'
        for caution in instruction.cautions
    )
    return (
        f"<li>{image}<div><h2>{_marked(instruction.text, step)}</h2><p>{when}</p>"
        f"{listed and f'<ul>{listed}</ul>'}{cautions}</div></li>"
    )


def _marked(text: str, concept: Concept | None) -> str:
    """A caption that the model wrote is a guess unless it is sure, and has words to go by."""
    sure = concept is None or concept.caption_source != "generated"
    if concept and concept.confidence >= _SURE:
        sure = sure or any(each.kind != "picture" for each in concept.evidence or [])
    return escape(sentence(text)) + ("" if sure else " <small>(a guess)</small>")
