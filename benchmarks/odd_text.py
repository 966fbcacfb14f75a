"""Whether reading chess takes time in proportion to the text, whatever the text is.

    python benchmarks/odd_text.py

Each piece is repeated to fill 5,000 characters and then 20,000, at several places in a game.
Four times the text should cost about four times the CPU time; sixteen is quadratic. It prints
the worst ratios among the cases that are slow enough to time.
"""

import io
import json
import time
from contextlib import suppress

from conceptree.core.errors import ConceptreeError
from conceptree.games.files import looks_like_games
from conceptree.games.marks import judgements_of
from conceptree.games.reading import games_in_file, games_in_text, play
from conceptree.games.writing import standard_pgn

SIZE = 5000
MEASURABLE_SECONDS = 0.05
PIECES = [
    *"\r\n\t {}()[]\"\\;%$!?*.+-=#/:,'1aNO♘\ufeff\u2028",
    *["{}", "()", "[%", '[A "', "\n[", "\n ", "1.", "1-0 ", "{{}", '[A "b"]\n\n', "(d4)", "[%a "],
]
PLACES = ["@", "@ 1. e4", '[White "@"]\n\n1. e4 *', '[A "b"]\n\n1. e4 @ e5 *', "1. e4 {@} *"]
PLACES += ["1. e4 (1. d4 @) *", "1. e4 1-0 @"]


def seconds(text: str) -> float:
    began = time.process_time()
    looks_like_games(text)
    with suppress(ConceptreeError):
        list(games_in_file(io.BytesIO(text.encode())))
    with suppress(ConceptreeError):
        game = next(games_in_text(text))
        judgements_of(game, len(play(game).positions))
        standard_pgn([game.text], None)
    return time.process_time() - began


def main() -> None:
    rows = []
    for piece in PIECES:
        for place in PLACES:
            small, large = (
                seconds(place.replace("@", piece * (size // len(piece))))
                for size in (SIZE, 4 * SIZE)
            )
            if large > MEASURABLE_SECONDS:
                rows.append((round(large / small, 1), round(large, 2), piece, place))
    for ratio, took, piece, place in sorted(rows, reverse=True)[:10]:
        print(json.dumps({"piece": piece, "place": place, "ratio": ratio, "seconds": took}))


if __name__ == "__main__":
    main()
