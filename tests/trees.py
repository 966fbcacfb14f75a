"""Small analyses, written out by hand."""

from itertools import pairwise

from conceptree.core.hierarchy import Concept, GameAnalysis, Opening, TimedText, VideoAnalysis


def concept(id, start, end, caption, concept_type="", **fields):
    fields = {"caption_source": "generated", "confidence": 0.5, **fields}
    return Concept(
        id=id, start=start, end=end, caption=caption, concept_type=concept_type, **fields
    )


def step(id, edges, caption, actions=None, concept_type="", **fields):
    """A high concept with a child between each pair of edges."""
    captions = actions or [f"{caption}, part {number}" for number in range(1, len(edges))]
    children = [
        concept(f"{id}.{number}", start, end, text, f"l-{text}")
        for number, ((start, end), text) in enumerate(
            zip(pairwise(edges), captions, strict=True), 1
        )
    ]
    return concept(id, edges[0], edges[-1], caption, concept_type, children=children, **fields)


def video(steps, length=60.0, source="pasta.mp4", checkpoint="video-test", **fields):
    return VideoAnalysis(
        source=source, checkpoint=checkpoint, length=length, concepts=steps, **fields
    )


def pasta(**fields):
    """A minute with an intro, three steps, a gap before the last, and an outro."""
    steps = [
        step("1", [12.0, 18.5, 25.0], "boil the pasta", ["fill a pot", "add salt"], "h1"),
        step("2", [25.0, 30.0, 38.0], "fry the ham", ["heat oil", "add the ham"], "h2"),
        step("3", [42.0, 56.25], "serve", ["grate cheese on top"], "h3"),
    ]
    lines = {
        "transcript": [
            TimedText(start=1, end=4, text="Welcome back to my kitchen"),
            TimedText(start=31, end=34, text="I like it with smoked paprika"),
        ],
        "screen_text": [TimedText(start=20, end=22, text="Cook at 350F")],
    }
    return video(steps, **{**lines, **fields})


def najdorf(**fields):
    name = "Sicilian Defense: Najdorf Variation"
    family, variation = name.split(": ")
    return GameAnalysis(
        **{
            "source": "game.pgn",
            "checkpoint": "chess-test",
            "length": 10,
            "moves": ["e4", "c5", "Nf3", "d6", "d4", "cxd4", "Nxd4", "Nf6", "Nc3", "a6"],
            "concepts": [step("1", [0, 2, 5], family, None, "h1"), step("2", [5, 10], variation)],
            "opening": Opening(
                eco="B90", name=name, family=family, variation=variation, ply=10, confidence=0.9
            ),
            **fields,
        }
    )
