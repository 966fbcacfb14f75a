"""The CPU time of the costliest kinds of PGN that we know, for a text of a given size.

    python benchmarks/worst_text.py 45000

A text of one game is analysed whole, as a pasted one is. One of many games is labelled with every
move checked, as an upload is.
"""

import json
import sys
import time

from conceptree.games import analyze_moves, label_moves

ONE_GAME = {
    "side lines": "(d4)",
    "side lines with a bad move": "(d5)",
    "side lines in German": "(Sc3)",
    "empty side lines": "()",
    "comments in comments": "{{}",
}
MANY_GAMES = {
    "games with no move": "* ",
    "games of one move": "e4 * ",
    "games of one bad move": "e5 * ",
    "long games in German": "Sf3 Sf6 Sg1 Sg8 " * 499 + "* ",
}


def main(size: int) -> None:
    next(analyze_moves("1. Sf3", source="loads the model"))
    for name, piece in (ONE_GAME | MANY_GAMES).items():
        text, began = piece * (size // len(piece)), time.process_time()
        if name in ONE_GAME:
            next(analyze_moves(f"1. {'Sf3' if 'German' in name else 'e4'} {text}", source=name))
        else:
            sum(1 for _ in label_moves(text, source=name, strict=True))
        print(json.dumps({"text": name, "seconds": round(time.process_time() - began, 2)}))


if __name__ == "__main__":
    main(int(sys.argv[1]))
