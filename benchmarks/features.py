"""The time of every feature, through each interface that has it, on a small and a large input.

    python benchmarks/features.py DATA [video transcript tree library games] [--sizes 0.1 10]
        [--through page rest command python] [--only WORD]

A size is a multiple of the usual input, which each group's docstring gives. Each use is timed once,
with the models loaded, but for a command, which is a whole process. Processor time includes the
server's and the browser's. It fills the table, and standard error has the time on the wall too.
To time a new feature, add a `yield` to its group.
"""

import argparse
import io
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

import chess.pgn
import made_up
from interfaces import QUIET_SECONDS, Interfaces, interfaces
from label_speed import write_pgn
from narrated import joined_video
from serving import clocks

import conceptree
from conceptree import exports

Use = Callable[[], object] | None
THROUGH = ("rest", "page", "command", "python")
Rows = dict[str, dict[tuple[float, str], str]]  # for each feature, by size and interface
RECIPE = "Chop the onion.\nBrown the meat.\nAdd the sauce, and simmer.\nServe with rice."
MOVES = "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6"


class Feature(NamedTuple):
    name: str
    rest: Use = None
    page: Use = None
    command: Use = None
    python: Use = None
    before: Use = None  # each use, untimed


def reading(x: Interfaces, name: str, route: str, page: str = "") -> Feature:
    """A route with its query, and the page that shows it."""
    get = partial(x.api.get, f"/api/v1{route}")
    return Feature(name, lambda: get().raise_for_status(), partial(x.open, page) if page else None)


def analysing(x: Interfaces, name: str, source: Path | str, before: Use) -> Feature:
    def in_python() -> None:
        for outcome in conceptree.analyze_all([source]):
            if isinstance(outcome, conceptree.Failure):
                raise RuntimeError(outcome.error.message)

    page = partial(x.drop, source) if isinstance(source, Path) else partial(x.paste, source)
    command = partial(x.command, "analyze", source)
    return Feature(name, partial(x.upload, source), page, command, in_python, before)


def video(x: Interfaces, data: Path, size: float) -> Iterator[Feature]:
    """The usual input is a real short. A large one is several, joined."""
    warm_up, *shorts = sorted((data / "shorts").glob("*.webm")) + sorted(data.glob("shorts/*.mp4"))
    joined = joined_video(shorts[: max(1, round(size))], Path(tempfile.gettempdir(), "joined"))
    file = Path(shutil.copy(joined, x.folder / "dish.mp4"))
    x.upload(warm_up)
    conceptree.analyze(warm_up)
    yield analysing(x, "analyse a video", file, x.clear)
    id = x.upload(file)
    conceptree.analyze(file)
    yield analysing(x, "a link to a known video", f"{x.site}/dish.mp4?{size}", None)

    (recipe := x.folder / "recipe.txt").write_text(RECIPE, "utf-8")
    # The command and Python share a cache, so each asks for something a little different.
    yield Feature(
        "new detail",
        rest=lambda: x.post(f"/analyses/{id}/refine", detail=2),
        command=lambda: x.command("analyze", file, "--detail", 2),
        python=lambda: conceptree.analyze(file, detail=2.5),
    )
    yield Feature(
        "a recipe",
        rest=lambda: x.post(f"/analyses/{id}/refine", commentary=RECIPE),
        command=lambda: x.command("analyze", file, "--commentary", recipe),
        python=lambda: conceptree.analyze(file, commentary=RECIPE.replace("rice", "bread")),
    )

    found = conceptree.analyze(file)
    yield Feature(
        "vectors of a video that was seen",
        rest=partial(x.get, f"/analyses/{id}/export", format="vectors"),
        command=partial(x.command, "export", id, "--format", "vectors"),
        python=partial(exports.export, found, "vectors", io.BytesIO(), media=file),
    )

    copy = x.post(f"/analyses/{id}/reanalyze")["id"]
    correct(x, id)
    lessons = x.folder / uuid4().hex
    (zipped := lessons.with_suffix(".zip")).write_bytes(
        x.get(f"/analyses/{id}/export", format="collection").content
    )
    shutil.unpack_archive(zipped, lessons)
    yield Feature(
        "teach",
        rest=lambda: x.post("/teachings", lessons=[id], targets=[copy]),
        command=lambda: x.command("train", lessons, "--use-times", "--out", lessons / "taught"),
    )


def correct(x: Interfaces, id: str) -> None:
    tree = x.get(f"/analyses/{id}/concepts").json()
    for step in tree["concepts"]:
        step["caption"] += " gently"
    x.put(f"/analyses/{id}/concepts", tree, **{"If-Match": tree["etag"]})


def transcript(x: Interfaces, data: Path, size: float) -> Iterator[Feature]:
    """The usual input is three minutes of subtitles."""
    (warm_up := x.folder / "warm.srt").write_text(
        f"1\n0:00:00,000 --> 0:00:09,000\n{RECIPE}", "utf-8"
    )
    x.upload(warm_up)
    conceptree.analyze(warm_up)
    file = made_up.write_transcript(data, 180 * size, x.folder / "talk.vtt")
    yield analysing(x, "analyse subtitles", file, x.clear)
    own = f"/analyses/{x.upload(file)}"
    step = x.get(f"{own}/concepts").json()["concepts"][0]["id"]
    yield reading(x, "regenerate a step", f"{own}/concepts/{step}/regenerated")


def tree(x: Interfaces, data: Path, size: float) -> Iterator[Feature]:
    """The usual input is a ten-minute video of 10 steps and 30 actions."""
    minutes = round(10 * size)
    file, found = (
        made_up.looped_video(data, minutes, x.folder / "a.mp4"),
        made_up.tree(data, minutes),
    )
    (id,) = made_up.shelve([found], file)
    own = f"/analyses/{id}"
    x.get("/search", q="warm up")
    yield reading(x, "open a video", own, own)
    yield reading(x, "its filmstrip", f"{own}/filmstrip")
    yield reading(x, "its self-similarity", f"{own}/similarity")
    yield reading(x, "search in it", f"/search?q=fry+the+onion&analysis={id}")
    yield reading(x, "follow it", f"{own}/walkthrough", f"{own}?mode=follow")
    yield reading(x, "scale its recipe", f"{own}/walkthrough?factor=2&metric=true")
    yield Feature("read a recipe", lambda: x.post("/recipes/read", commentary=RECIPE * minutes))
    for name, format in exports.FORMATS.items():
        if "video" in format.kinds:
            yield Feature(
                f"export as {name}",
                rest=partial(x.get, f"{own}/export", format=name),
                command=partial(x.command, "export", id, "--format", name),
                python=partial(exports.export, found, name, io.BytesIO(), media=file),
            )
    yield Feature("save a correction", lambda: correct(x, id))


def library(x: Interfaces, data: Path, size: float) -> Iterator[Feature]:
    """The usual input is a library of 100 ten-minute videos."""
    trees = [made_up.tree(data, 10) for _ in range(round(100 * size))]
    ids = made_up.shelve(trees, made_up.looped_video(data, 10, x.folder / "a.mp4"))
    x.get("/search", q="warm up", analysis=ids[0])
    yield reading(x, "list", "/analyses", "/")
    yield reading(x, "find a title", "/analyses?q=nothing")
    yield reading(x, "search", "/search?q=fry+the+onion", "/search?q=add+the+garlic")
    yield reading(x, "more like this", f"/analyses/{ids[0]}/concepts/0.0/similar")
    yield reading(x, "concept types", "/concept-types")
    yield reading(x, "the concept map", "/concept-map/videos", "/concepts?of=videos")
    common = x.get("/concept-types", limit=1).json()["items"][0]
    route = f"/concept-types/{common['checkpoint']}/{common['concept_type']}"
    yield reading(x, "one type", route)
    yield Feature("name a type", lambda: x.put(route, {"name": "Begin"}))
    some = "&".join(f"id={id}" for id in ids[: max(2, min(100, round(10 * size)))])
    yield reading(x, "compare", f"/comparison?{some}", f"/compare?{some}")
    yield Feature(
        "export all as CSV",
        rest=lambda: x.get("/export", format="csv"),
        command=lambda: x.command("export", "--format", "csv"),
        python=lambda: exports.export_all(map(exports.Exportable, trees), "csv", io.BytesIO()),
    )
    backup, elsewhere = x.folder / uuid4().hex, {"CONCEPTREE_DATA_DIR": f"{x.folder}/{size}"}
    yield Feature("back up", command=lambda: x.command("backup", backup))
    yield Feature("restore", command=lambda: x.command("restore", backup, **elsewhere))


def games(x: Interfaces, data: Path, size: float) -> Iterator[Feature]:
    """The usual input is one player's 1,000 games."""
    write_pgn(data / "chess/games.csv.gz", file := x.folder / "games.pgn", round(1000 * size))
    (one := x.folder / "one.pgn").write_text(MOVES, "utf-8")
    x.upload(one)
    x.post("/chess/label", moves=MOVES)
    conceptree.analyze(one)

    def parse() -> None:
        with file.open(encoding="utf-8") as text:
            while chess.pgn.read_game(text):
                pass

    def run(*arguments: object) -> None:
        x.command(*arguments)
        x.idle()

    def fetch() -> None:
        x.post("/chess/imports", site="chess.com", player=made_up.new_player(file, x.folder))
        x.idle()

    def fetch_in_page() -> None:
        x.page.goto("/")
        (box := x.page.get_by_label("player’s name")).fill(made_up.new_player(file, x.folder))
        x.page.get_by_label("Chess.com").check()
        box.press("Enter")
        x.page.get_by_text("games added.").wait_for()
        x.idle()
        x.drawn()

    yield Feature("(python-chess parses them)", python=parse)
    yield analysing(x, "analyse one game", one, x.clear)._replace(page=lambda: x.paste(MOVES))
    yield Feature(
        "name openings",
        rest=lambda: x.post("/chess/label", moves=MOVES),
        command=lambda: x.command("label", file),
    )
    yield Feature(
        "fetch a player's games",
        rest=fetch,
        page=fetch_in_page,
        command=lambda: run("import-games", "chess.com", made_up.new_player(file, x.folder)),
        before=x.clear,
    )
    yield analysing(x, "add games", file, x.clear)._replace(
        command=lambda: run("add", file), python=None
    )
    x.clear()
    own = f"/analyses/{x.upload(file)}"
    yield reading(x, "list games", "/chess/games?player=A")
    yield reading(x, "the tree of openings", "/chess/games/tree", "/games")
    yield reading(x, "a position", "/chess/games/position", "/games?view=positions")
    yield reading(x, "mistakes", "/chess/games/mistakes?player=A", "/games?view=mistakes&player=A")
    yield reading(x, "the chess map", "/concept-map/chess", "/concepts?of=chess")
    yield reading(x, "open a game", f"{own}/games/1", f"{own}?game=2")
    yield Feature("review a game", lambda: x.post("/chess/reviews", analysis=[own[10:]], game=1))
    for format in ("pgn", "csv"):
        yield Feature(
            f"export games as {format}",
            rest=partial(x.get, "/chess/games/export", format=format),
            command=partial(x.command, "export", "--format", format),
        )


GROUPS = {group.__name__: group for group in (video, transcript, tree, library, games)}


def timed(x: Interfaces, feature: Feature, interface: str) -> tuple[float, float]:
    """Seconds on the wall, and on the processor."""
    if feature.before:
        feature.before()
    began = clocks()
    try:
        getattr(feature, interface)()
        ended = clocks()
    finally:
        if interface == "page":
            x.close_page()
    return ended[0] - began[0] - QUIET_SECONDS * (interface == "page"), ended[1] - began[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("groups", nargs="*", default=list(GROUPS))
    parser.add_argument("--sizes", nargs="+", type=float, default=[0.1, 10])
    parser.add_argument("--through", nargs="+", choices=THROUGH, default=THROUGH)
    parser.add_argument("--only", default="", help="the features whose name has this in it")
    arguments = parser.parse_args()
    rows: Rows = {}
    for group in arguments.groups:
        with interfaces() as x:
            x.open("/")
            for size in arguments.sizes:
                x.close_page()
                x.clear()
                for feature in GROUPS[group](x, arguments.data.resolve(), size):
                    for interface in arguments.through if arguments.only in feature.name else []:
                        if getattr(feature, interface):
                            row = rows.setdefault(feature.name, {})
                            row[size, interface] = cell(x, feature, size, interface)
    print(table(rows))
    sys.exit(any("failed" in row.values() for row in rows.values()))


def table(rows: Rows) -> str:
    used = {column for row in rows.values() for column in row}
    columns = sorted(used, key=lambda column: (column[0], THROUGH.index(column[1])))
    lines = [
        ["feature", *(f"{size:g}x, {interface}" for size, interface in columns)],
        ["---"] * (1 + len(columns)),
        *([name, *(row.get(column, "") for column in columns)] for name, row in rows.items()),
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def cell(x: Interfaces, feature: Feature, size: float, interface: str) -> str:
    """One feature's failure does not stop the others."""
    try:
        wall, processor = timed(x, feature, interface)
    except Exception as error:
        print(f"{feature.name}: {error!r}", file=sys.stderr)
        return "failed"
    print(f"{size:g}x {feature.name}, {interface}: {wall:.2f}, {processor:.2f}", file=sys.stderr)
    return f"{processor:.2f}"


if __name__ == "__main__":
    main()
