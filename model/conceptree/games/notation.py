"""A move as someone wrote it -> the English SAN that python-chess reads."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from conceptree.games.tokens import DASHES

# King, queen, rook, bishop and knight. English is first, and so wins a tie.
LANGUAGES = {
    "English": "KQRBN",
    "German": "KDTLS",
    "French": "RDTFC",
    "Spanish or Italian": "RDTAC",
    "Dutch": "KDTLP",
    "Hungarian": "KVBFH",
}
_ENGLISH = frozenset(LANGUAGES["English"])
_SIGNS = {
    **dict.fromkeys(DASHES, "-"),
    **dict.fromkeys("×:✕", "x"),
    **dict.fromkeys("♙♟\ufe0e\ufe0f'` \xa0\u2009\u202f", ""),
    "†": "+",
    "‡": "#",
    **dict(zip("асехОΟ", "acexOO", strict=True)),  # Cyrillic and Greek letters that look the same
}
_PLAIN_SIGNS = str.maketrans(_SIGNS)
_FIGURINES = str.maketrans("♔♕♖♗♘♚♛♜♝♞", "KQRBNKQRBN")
_PIECE = re.compile(r"^([A-Z])(?=[a-h]?[1-8]?[-x:×]?[a-h][1-8])|[18][=/(]?([A-Z])\)?[+#]*$")
_EVALUATION = re.compile(r"(?<=[1-8O0QRBN+])(?:\+/?[-=]|-/?\+|=/?\+|=)$")
_CASTLING = re.compile(r"[O0o](-?[O0o])(-?[O0o])?([+#]*)")
_MOVE = re.compile(
    r"(?P<piece>[A-Z♔-♞])??(?P<origin>[a-h]?[1-8]?)(?P<link>[-x@]?)(?P<target>[a-h][1-8])x?"
    r"(?:[=/(]?(?P<promotion>[A-Za-z♔-♞])\)?)?(?:ep)?(?P<check>[+#]*)"
)


def languages_of(words: Sequence[str]) -> list[str]:
    """The language whose piece letters cover most of those in a game.

    A second follows where "P" may be a Dutch knight, or else a pawn in that language.
    """
    found = [match[1] or match[2] for match in map(_PIECE.search, words) if match]
    if _ENGLISH.issuperset(found):
        return ["English"]
    letters = Counter(found)
    covered = {name: sum(letters[x] for x in {*its, "P"}) for name, its in LANGUAGES.items()}
    best = [name for name in covered if covered[name] == max(covered.values())]
    others = [name for name in best if name != "Dutch"]
    return ["Dutch", *others[:1]] if "P" in letters and "Dutch" in best else best[:1]


def sign_after(word: str) -> str:
    """The judgement that is written onto a move, as the "+-" of "Bc4+-"."""
    sign = not word.isalnum() and _EVALUATION.search(word.translate(_PLAIN_SIGNS))
    return sign[0] if sign else ""


@lru_cache(maxsize=2**13)
def readings(word: str, language: str) -> tuple[tuple[str, bool], ...]:
    """The SAN that a word may stand for, likeliest first, and whether its case had to change."""
    return tuple(_readings(word, language))


def _readings(word: str, language: str) -> Iterator[tuple[str, bool]]:
    word = _EVALUATION.sub("", word.translate(_PLAIN_SIGNS))
    if word in ("--", "Z0", "0000", "@@@@"):
        yield "--", False
    elif castling := _CASTLING.fullmatch(word):
        yield ("O-O-O" if castling[2] else "O-O") + castling[3][:1], False
    else:
        for spelling in dict.fromkeys([word, word.capitalize(), word.lower()]):
            # "Bxc3" is a bishop's move or none: a pawn would put another game in its place.
            if spelling[:1] == "b" and word[:1] == "B" and word[1:2].isalpha():
                continue
            if san := _english(spelling, LANGUAGES[language]):
                yield san, spelling != word


def _english(word: str, letters: str) -> str | None:
    move = _MOVE.fullmatch(word)
    if move is None:
        return None
    pieces = {"": "", "P": ""} | dict(zip(letters, "KQRBN", strict=True))
    pieces |= {chr(figurine): chr(letter) for figurine, letter in _FIGURINES.items()}
    piece = pieces.get(move["piece"] or "")
    written = move["promotion"] or ""
    # UCI's lower-case promotions are English in any language.
    promotion = written.upper() if written in ("q", "r", "b", "n") else pieces.get(written.upper())
    if piece is None or promotion is None:
        return None
    link = move["link"].strip("-")
    if move["piece"] == "P" and link == "x" and not (piece or move["origin"]):
        piece = "P"  # only the board can tell which pawn takes
    suffix = (promotion and f"={promotion}") + move["check"][:1]
    return f"{piece}{move['origin']}{link}{move['target']}{suffix}"
