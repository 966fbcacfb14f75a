"""A cartoon of making a pizza, with its narration: footage that belongs to the project."""

import math
import random

import av
from PIL import Image, ImageDraw

SCENE_SECONDS = 8
NARRATION = [
    ("Put the dough on a floured board.", "Roll it out into a thin circle."),
    ("Pour the tomato sauce on the dough.", "Spread the sauce with a spoon."),
    ("Grate plenty of mozzarella cheese.", "Sprinkle the cheese over the sauce."),
    ("Lay slices of pepperoni on top.", "Add a few basil leaves."),
    ("Put the pizza in a hot oven.", "Bake until the crust is golden."),
    ("Cut the pizza into slices.", "Serve it on a plate."),
]
LENGTH = SCENE_SECONDS * len(NARRATION)

# Everything is drawn on a canvas of this size, and scaled to the clip's.
WIDTH, HEIGHT = 1600, 900
X, Y, RADIUS = 800, 450, 320


def disc(pen, x, y, radius, colour):
    pen.ellipse((x - radius, y - radius, x + radius, y + radius), colour)


def rod(pen, start, end, width, colour):
    pen.line((start, end), colour, width)
    for x, y in (start, end):
        disc(pen, x, y, width / 2, colour)


def around(angle, distance, x=X, y=Y):
    return x + distance * math.cos(angle), y + distance * math.sin(angle)


def scatter(count, radius, x=X, y=Y):
    """Points spread evenly over a disc, as a sunflower's seeds are."""
    return [around(n * 2.4, radius * math.sqrt((n + 0.5) / count), x, y) for n in range(count)]


def _shreds(pen, points):
    chance = random.Random(1)
    for x, y in points:
        colour = chance.choice(["#ffe9a3", "#fff4cc", "#fadb7a"])
        rod(pen, (x, y), around(chance.uniform(0, 6.3), 30, x, y), 10, colour)


def _pepperoni(pen, x, y):
    disc(pen, x, y, 44, "#8f211c")
    disc(pen, x, y, 38, "#b53328")
    for fleck in scatter(6, 30, x, y):
        disc(pen, *fleck, 4, "#e58a70")


def _leaf(pen, x, y, angle):
    widths = [(n * 7, 20 * math.sin(n * math.pi / 10)) for n in range(11)]
    outline = widths + [(along, -across) for along, across in reversed(widths)]
    turned = [around(angle + math.pi / 2, b, *around(angle, a, x, y)) for a, b in outline]
    pen.polygon(turned, "#3f8f45")
    pen.line(((x, y), around(angle, 56, x, y)), "#2c6d33", 3)


def bowl(pen, x, y, colour):
    disc(pen, x, y, 150, "#fbfaf6")
    disc(pen, x, y, 126, colour)


def table(pen, colour, stripe, board="#c9925b"):
    pen.rectangle((0, 0, WIDTH, HEIGHT), colour)
    for y in range(60, HEIGHT, 130):
        pen.line((0, y, WIDTH, y), stripe, 5)
    disc(pen, X + 10, Y + 14, 392, stripe)
    disc(pen, X, Y, 390, board)


def _pizza(pen, sauce=1.0, cheese=1.0, toppings=1.0, baked=False):
    disc(pen, X, Y, RADIUS, "#dd9c48" if baked else "#f3dfb2")
    disc(pen, X, Y, 282 * sauce, "#d2432b")
    if baked:
        for point in scatter(60, 228):
            disc(pen, *point, 44, "#fbd775")
        for point in scatter(37, 250):
            disc(pen, *point, 9, "#eab24c")
    else:
        points = scatter(520, 252)
        random.Random(2).shuffle(points)
        _shreds(pen, points[: int(520 * cheese)])
    for point in scatter(12, 232)[: int(24 * toppings)]:
        _pepperoni(pen, *point)
    for n, point in enumerate(scatter(7, 205)[: max(0, int(16 * toppings) - 8)]):
        _leaf(pen, 2 * X - point[0], point[1], n * 1.9)


def _rolling(pen, t):
    table(pen, "#dfe6e3", "#cdd7d3")
    bowl(pen, 190, 230, "#efe9da")
    for point in scatter(260, 372):
        disc(pen, *point, 3, "#f0dfc4")
    disc(pen, X, Y, 130 + 190 * max(0, t - 0.3) / 0.7, "#f3dfb2")
    if t > 0.4:
        y = Y + 190 * math.sin(t * 19)
        rod(pen, (X - 440, y + 30), (X + 440, y - 30), 36, "#7d4f2a")
        rod(pen, (X - 290, y + 20), (X + 290, y - 20), 92, "#a76f3e")


def _saucing(pen, t):
    table(pen, "#b9d6dc", "#a5c7ce")
    bowl(pen, 1400, 250, "#d2432b")
    for x, y in ((170, 680), (290, 770), (150, 820)):
        disc(pen, x, y, 62, "#e04a31")
        disc(pen, x, y, 14, "#3f8f45")
    _pizza(pen, 0.25 + 0.75 * t, 0, 0)
    x, y = around(t * 20, 40 + 190 * t)
    rod(pen, (x, y), (x + 380, y + 240), 24, "#aab3b8")
    disc(pen, x, y, 52, "#c8d0d4")
    disc(pen, x, y, 36, "#b93722")


def _cheesing(pen, t):
    table(pen, "#38596b", "#2f4d5d")
    bowl(pen, 200, 660, "#f5cf65")
    _shreds(pen, scatter(int(130 - 100 * t), 92, 200, 660))
    pen.polygon(((1260, 330), (1530, 120), (1560, 370)), "#fad566")
    for hole in ((1400, 300, 20), (1490, 220, 16), (1500, 320, 24)):
        disc(pen, *hole, "#e6b741")
    _pizza(pen, 1, t, 0)


def _topping(pen, t):
    table(pen, "#c5d8b4", "#b2c99f")
    bowl(pen, 1400, 650, "#efe9da")
    for point in scatter(5, 84, 1400, 650)[: int(6 - 5 * t)]:
        _pepperoni(pen, *point)
    for n in range(7):
        _leaf(pen, *around(n * 0.9, 20, 200, 220), n * 0.9)
    _pizza(pen, 1, 1, t)


def _baking(pen, t):
    pen.rectangle((0, 0, WIDTH, HEIGHT), "#d9d4ca")
    pen.rounded_rectangle((260, 50, 1340, 880), 40, "#363b40")
    for x in (400, 540, 1060, 1200):
        disc(pen, x, 140, 42, "#c8d0d4")
        rod(pen, (x, 140), around(t * 3 - 2, 30, x, 140), 9, "#363b40")
    rod(pen, (380, 255), (1220, 255), 28, "#c8d0d4")
    pen.rounded_rectangle((350, 310, 1250, 800), 30, (int(90 + 130 * t), int(45 + 55 * t), 30))
    rod(pen, (420, 360), (1180, 360), 12, "#ffb347")
    rod(pen, (370, 690), (1230, 690), 10, "#2a2320")
    pen.ellipse((470, 540, 1130, 700), "#dd9c48" if t > 0.5 else "#f3dfb2")
    pen.ellipse((515, 555, 1085, 675), "#fbd775")
    for x, y in scatter(12, 232):
        pen.ellipse((x - 38, 503 + y / 4 - 10, x + 38, 503 + y / 4 + 10), "#b53328")


def _slicing(pen, t):
    table(pen, "#e9b9a3", "#dea58c", board="#fbfaf6")
    _pizza(pen, baked=True)
    for cut in range(min(4, int(t * 8) + 1)):
        angle = cut * math.pi / 4
        pen.line((around(angle, -RADIUS), around(angle, RADIUS)), "#a8652c", 7)
    if t > 0.55:
        box = (X - RADIUS - 2, Y - RADIUS - 2, X + RADIUS + 2, Y + RADIUS + 2)
        pen.pieslice(box, 0, 45 if t < 0.8 else 90, "#fbfaf6")
    rod(pen, (1380, 260), (1380, 560), 40, "#c8d0d4")
    rod(pen, (1380, 560), (1380, 740), 46, "#363b40")


SCENES = [_rolling, _saucing, _cheesing, _topping, _baking, _slicing]


def write_clip(path, width=480, rate=3, scenes=(0, 1, 2, 3, 4, 5)):
    quick = {"deadline": "realtime", "cpu-used": "8", "crf": "20", "b": "0"}
    write_scenes(path, [SCENES[scene] for scene in scenes], width, rate, quick)


def write_scenes(path, scenes, width, rate, options):
    """VP9 in WebM, which even a Chromium built without H.264 plays."""
    with av.open(str(path), "w") as container:
        stream = container.add_stream("libvpx-vp9", rate=rate)
        stream.width, stream.height, stream.gop_size = width, width * 9 // 16, 2 * rate
        stream.options = options
        for index in range(len(scenes) * SCENE_SECONDS * rate):
            scene, frame = divmod(index, SCENE_SECONDS * rate)
            image = Image.new("RGB", (WIDTH, HEIGHT))
            scenes[scene](ImageDraw.Draw(image), frame / (SCENE_SECONDS * rate))
            image = image.resize((stream.width, stream.height), Image.Resampling.BOX)
            container.mux(stream.encode(av.VideoFrame.from_image(image)))
        container.mux(stream.encode())


def subtitles():
    """The narration as SRT."""
    each = SCENE_SECONDS // 2
    lines = [line for scene in NARRATION for line in scene]
    return "".join(
        f"{n + 1}\n00:00:{n * each:02},200 --> 00:00:{(n + 1) * each - 1:02},800\n{line}\n\n"
        for n, line in enumerate(lines)
    )
