"""Write the map's samples: four cartoon dishes that share steps, with subtitles and recipes.

python -m tests.browser.drawn_dishes
"""

import math
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pysubs2

from tests.browser.drawn_pizza import (
    HEIGHT,
    SCENE_SECONDS,
    WIDTH,
    X,
    Y,
    around,
    bowl,
    disc,
    rod,
    scatter,
    table,
    write_scenes,
)

TARGET = Path(__file__).parents[2] / "frontend" / "src" / "concepts" / "videos" / "samples"
ONION, BROWNED, TOMATO, CARROT, EGG = "#f6ecd2", "#d9a552", "#d2432b", "#ef8a2c", "#f9d34f"
GRAIN, PASTA, WATER, STEEL = "#fdfbf3", "#f0cf7d", "#bfe0ea", "#c8d0d4"


class Kitchen(NamedTuple):
    cloth: str
    stripe: str
    pan: str


def _pieces(pen, colour, count, radius, turn=0.0, size=17):
    for n, (x, y) in enumerate(scatter(count, radius)):
        x, y = around(math.atan2(y - Y, x - X) + turn, math.hypot(x - X, y - Y))
        pen.regular_polygon((x, y, size), 4, n * 37 % 90, colour)


def _stir(pen, t, colour="#a76f3e"):
    x, y = around(t * 16, 150)
    rod(pen, (x, y), (x + 400, y + 260), 26, colour)
    disc(pen, x, y, 50, colour)


def _stove(pen, kitchen, inside):
    pen.rectangle((0, 0, WIDTH, HEIGHT), kitchen.cloth)
    pen.rounded_rectangle((300, 20, 1300, 880), 40, "#23272b")
    for n in range(36):
        disc(pen, *around(n * math.pi / 18, 372), 20, "#4f9dff")
    rod(pen, (X - 330, Y), (X - 700, Y + 60), 64, kitchen.pan)
    disc(pen, X, Y, 360, kitchen.pan)
    disc(pen, X, Y, 325, inside)


def _cutting(colour, skin, kitchen, pen, t):
    table(pen, kitchen.cloth, kitchen.stripe)
    disc(pen, 230, 250, 120, skin)
    rod(pen, (230, 140), (250, 90), 22, "#5c8f3f")
    disc(pen, X - 150, Y, 150 * (1 - t) + 20, skin)
    disc(pen, X - 150, Y, 130 * (1 - t) + 10, colour)
    for n, point in enumerate(scatter(int(50 * t), 170 * math.sqrt(t), X + 150, Y)):
        pen.regular_polygon((*point, 20), 4, n * 37 % 90, colour)
    x = X - 20 + 30 * math.sin(t * 60)
    rod(pen, (x, 230), (x, 640), 44, STEEL)
    rod(pen, (x, 640), (x, 850), 50, "#363b40")


def _frying(kitchen, pen, t):
    _stove(pen, kitchen, "#4a4f55")
    disc(pen, X, Y, min(60 + 900 * t, 280), "#8d8240")
    if t > 0.3:
        _pieces(pen, BROWNED if t > 0.7 else ONION, 70, 240, t * 3)
    if t > 0.55:
        _stir(pen, t)


def _simmering(liquid, colour, kitchen, pen, t):
    _stove(pen, kitchen, liquid)
    _pieces(pen, colour, int(130 * min(2 * t, 1)), 280, t * 2)
    for n, point in enumerate(scatter(14, 270)):
        disc(pen, *point, 26 * ((t * 7 + n / 5) % 1), "#fff6ea")
    if t > 0.6:
        _stir(pen, t)


def _beating(kitchen, pen, t):
    table(pen, kitchen.cloth, kitchen.stripe, board="#fbfaf6")
    for y in (250, 450, 650):
        pen.ellipse((130, y - 60, 290, y + 60), "#e8c39a")
    disc(pen, X, Y, 320, EGG if t > 0.6 else "#f4efd8")
    for point in scatter(min(int(t * 10), 3) * (t <= 0.6), 170):
        disc(pen, *point, 74, "#f5b322")
    if t > 0.45:
        _stir(pen, 3 * t, STEEL)


def _serving(base, colour, kitchen, pen, t):
    table(pen, kitchen.cloth, kitchen.stripe, board="#fbfaf6")
    bowl(pen, 1400, 250, "#3f8f45")
    rod(pen, (300, 250), (300, 720), 26, STEEL)
    disc(pen, X, Y, 280, base)
    _pieces(pen, colour, 110, 250)
    _pieces(pen, "#3f8f45", int(40 * t), 230 * math.sqrt(t), 1, size=12)


# A step of the recipe, the two sentences that are said in it, and its drawing.
CHOP = "Chop the onion", "Peel the onion.", "Chop it finely.", partial(_cutting, ONION, "#c98a3c")
FRY = "Fry the onion", "Heat some oil in a pan.", "Add the onion and stir.", _frying
BEAT = "Beat the eggs", "Crack three eggs into a bowl.", "Add a pinch of salt.", _beating
DISHES = {
    "tomato-pasta": (
        Kitchen("#b9d6dc", "#a5c7ce", "#6d747b"),
        CHOP,
        FRY,
        (
            "Simmer the tomatoes",
            "Add the tomatoes.",
            "Simmer for ten minutes.",
            partial(_simmering, TOMATO, "#a82f1d"),
        ),
        (
            "Boil the pasta",
            "Add salt to the boiling water.",
            "Cook the pasta for nine minutes.",
            partial(_simmering, WATER, PASTA),
        ),
        ("Serve", "Put it on a plate.", "Sprinkle with parsley.", partial(_serving, TOMATO, PASTA)),
    ),
    "carrot-soup": (
        Kitchen("#c5d8b4", "#b2c99f", "#b5402f"),
        CHOP,
        (
            "Slice the carrots",
            "Peel the carrots.",
            "Cut them into slices.",
            partial(_cutting, CARROT, "#d9701a"),
        ),
        ("Fry the onion", "Melt some butter in a pot.", "Add the onion and stir.", _frying),
        (
            "Simmer the soup",
            "Add the carrots and the stock.",
            "Simmer for twenty minutes.",
            partial(_simmering, "#f0b860", CARROT),
        ),
        ("Serve", "Pour it into a bowl.", "Sprinkle with parsley.", partial(_serving, CARROT, EGG)),
    ),
    "omelette": (
        Kitchen("#e9b9a3", "#dea58c", "#363b40"),
        BEAT,
        CHOP,
        FRY,
        (
            "Cook the omelette",
            "Pour in the eggs.",
            "Cook for two minutes.",
            partial(_simmering, EGG, BROWNED),
        ),
        ("Serve", "Put it on a plate.", "Sprinkle with chives.", partial(_serving, EGG, BROWNED)),
    ),
    "egg-fried-rice": (
        Kitchen("#38596b", "#2f4d5d", "#8a9298"),
        (
            "Boil the rice",
            "Add salt to the boiling water.",
            "Cook the rice for twelve minutes.",
            partial(_simmering, WATER, GRAIN),
        ),
        BEAT,
        FRY,
        (
            "Fry the rice",
            "Heat some oil in a pan.",
            "Fry the rice with the eggs.",
            partial(_simmering, "#c9a55a", GRAIN),
        ),
        ("Serve", "Put it in a bowl.", "Sprinkle with chives.", partial(_serving, EGG, GRAIN)),
    ),
}


def write_dish(name, kitchen, *steps):
    scenes = [partial(draw, kitchen) for *_, draw in steps]
    slow = {"deadline": "good", "cpu-used": "4", "crf": "44", "b": "0"}
    write_scenes(TARGET / f"{name}.webm", scenes, width=480, rate=5, options=slow)
    subtitles, each = pysubs2.SSAFile(), 1000 * SCENE_SECONDS // 2
    for n, line in enumerate(line for step in steps for line in step[1:3]):
        subtitles.append(pysubs2.SSAEvent(n * each + 200, (n + 1) * each - 200, text=line))
    subtitles.save(str(TARGET / f"{name}.vtt"))
    (TARGET / f"{name}.txt").write_text("".join(f"{step[0]}\n" for step in steps), encoding="utf-8")


if __name__ == "__main__":
    for name, dish in DISHES.items():
        write_dish(name, *dish)
