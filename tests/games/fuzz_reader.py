"""A fuzz target for the reader: `python -m tests.games.fuzz_reader RUNS [SEED]`.

`check(data)` has the signature that Atheris and Hypothesis call.
"""

import io
import json
import random
import sys
from pathlib import Path

import chess.pgn

from conceptree.core.errors import ConceptreeError
from conceptree.games import label_games, label_moves
from conceptree.games.writing import standard_pgn

PIECES = [
    *'{}()[];%"\\\n\r .*$!?+#=x-:@/',
    *["e4", "e5", "Nf3", "exd5", "O-O", "e8=Q", "--", "1.", "1...", "2.", "1-0", "½-½", "♘", "é"],
    *['\n[Event "x"]\n', '[Variant "Crazyhouse"]', '[Variant "Chess960"]', "N@f3", "٣", "²"],
    *["**", "♘ ", "0.1s", "+0.3", '[fen "8/8"]', '[Result "0-1"]'],
    '[FEN "r3k3/1P6/8/3pP3/8/8/8/R3K2R w KQq d6 0 9"]',
]
CASES = Path(__file__).with_name("moves.jsonl").read_text(encoding="utf-8").splitlines()


def check(data: bytes) -> None:
    """Any bytes give games or a ConceptreeError, and every game is sound."""
    try:
        games = list(label_games(io.BytesIO(data), source="fuzz", strict=True))
    except ConceptreeError:
        return
    for number, game in enumerate(games, 1):
        assert (game.game, len(game.moves)) == (number, game.checked_plies)
        assert game.opening or game.warnings
        if not {"FEN", "Variant"} & game.tags.keys():
            board = chess.Board()
            assert [board.san_and_push(board.parse_san(m)) for m in game.moves] == game.moves
        if game.moves and not game.played.variant:
            # The service stores a game's text, and exports it for any program to read.
            exported = standard_pgn([game.text], game.opening)
            (again,) = label_moves(exported, source="fuzz", strict=True)
            assert (again.moves, again.result, again.error) == (game.moves, game.result, None)
            if "Variant" not in game.tags:
                theirs = chess.pgn.read_game(io.StringIO(exported))
                assert ([node.san() for node in theirs.mainline()], theirs.errors) == (
                    game.moves,
                    [],
                )


def mutated(rng: random.Random) -> bytes:
    text = "\n\n".join(json.loads(case)["text"] for case in rng.sample(CASES, 2))
    for _ in range(rng.randint(1, 6)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(["", *PIECES]) + text[at + rng.choice([0, 0, 1, 5]) :]
    return text.encode(rng.choice(["utf-8", "utf-8", "utf-16", "cp1252"]), "replace")


def run(runs: int, seed: int = 0) -> None:
    rng = random.Random(seed)
    for _ in range(runs):
        data = mutated(rng)
        try:
            check(data)
        except Exception as error:
            error.add_note(f"The input was {data!r}")
            raise


if __name__ == "__main__":
    run(*map(int, sys.argv[1:]))
