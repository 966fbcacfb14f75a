"""How often search's first hit is right, on six real clips.

    python benchmarks/search_quality.py FOLDER_OF_THE_CLIPS

The questions and their right seconds are model-labelled, from the clips' frames.
"""

import sys
from pathlib import Path

from conceptree import analyze
from conceptree.core.options import Options
from conceptree.observations.file import observe
from conceptree.search.frames import Frames
from conceptree.search.moments import Moment, find_moments
from conceptree.search.question import ask

ANSWERS: dict[str, dict[str, list[tuple[float, float]]]] = {
    "pizza_bread.mp4": {
        "when does the cheese go in?": [(13, 16), (42, 49), (55, 58)],
        "when is the pepperoni added?": [(15, 21)],
        "cutting the bread": [(26, 41)],
        "chop the cream cheese": [(3, 10)],
        "dipping in tomato sauce": [(61, 66)],
        "how long does it bake?": [(58, 62)],
        "mozzarella": [(42, 49), (55, 58)],
    },
    "kitchen_head_camera.mp4": {
        "when does he open the fridge?": [(17, 28)],
        "washing a cup in the sink": [(8, 16)],
        "open the cupboard": [(1, 7)],
    },
    "chicken_traybake.mp4": {
        "raw chicken": [(0, 2.5), (12, 17)],
        "where do the potatoes go in?": [(2, 4), (12, 17)],
        "when does she taste it?": [(22, 25)],
        "serve on a plate": [(19, 23)],
        "pouring oil": [(3, 8)],
    },
    "mixing_batter.mp4": {
        "stir the dough with a wooden spoon": [(0, 9)],
        "two girls talking": [(9, 12)],
    },
    "flipping_pancake.mkv": {"flip the pancake": [(0, 9)]},
    "not_cooking_korean.mp4": {
        "a man points at the camera": [(15, 19)],
        "someone lying on the floor": [(0, 5), (10, 14), (19, 25)],
    },
}
UNANSWERABLE = ["a dog on a beach", "sushi", "when does the lobster go in?", "grilling a steak",
                "a red car", "zzzqqq", "peeling a banana", "blender", "chess",
                "where is the wine poured?"]  # fmt: skip


def main(folder: Path) -> None:
    library = {
        name: (analyze(folder / name), Frames.of(observe(folder / name, Options())))
        for name in ANSWERS
    }

    def hits(text: str, picture: bool) -> list[tuple[str, Moment]]:
        question = ask(text, picture=picture)
        found = [(name, m) for name, seen in library.items() for m in find_moments(question, *seen)]
        return sorted(found, key=lambda hit: -hit[1].score)

    for picture in (False, True):
        in_video = in_library = asked = 0
        for name, answers in ANSWERS.items():
            for text, spans in answers.items():
                found = hits(text, picture)
                first = next((moment for where, moment in found if where == name), None)
                right = first is not None and any(a <= first.time <= b for a, b in spans)
                asked += 1
                in_video += right
                in_library += right and found[0][0] == name
                if picture:
                    answer = first and (round(first.time, 1), first.matched, round(first.score, 2))
                    print(f"  {'right' if right else 'WRONG'}  {text}  {answer}")
        silent = sum(not hits(text, picture) for text in UNANSWERABLE)
        print(
            f"{'with the picture' if picture else 'words alone'}: {in_video}/{asked} in the video, "
            f"{in_library}/{asked} in the library; no hit for {silent}/{len(UNANSWERABLE)} "
            "questions with no answer"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
