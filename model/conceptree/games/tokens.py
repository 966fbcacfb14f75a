"""The pieces that PGN and typed moves are made of."""

import re
from itertools import islice

from conceptree.games.tags import TAG_LINE

# How far past a place in the text any decision may look.
LOOKAHEAD = 20_000

DASHES = "-‐‑‒–—―−"
SAN = r"(?:[NBRQK][a-h]?[1-8]?x?[a-h][1-8]|[a-h](?:x[a-h])?[1-8](?:=[NBRQ])?|O-O(?:-O)?)[+#]?"
_DASH = f"[{DASHES}]"
_SPACE = r"\s,\x00\x1a\u200b-\u200f\u2060\ufeff"
_STOP = rf"{_SPACE}(){{}}\[\];$!?*.…\"“”±∓⩲⩱∞"
_ENDS = rf"(?![^{_STOP}])"
_FEN = (
    r"(?:[1-8pnbrqkPNBRQK]{1,8}/){7}[1-8pnbrqkPNBRQK]{1,8}"
    r"\ [wb]\ [-A-Ha-hKQkq]+\ [-a-h][36]?(?:\ \d+\ \d+)?"
)
_HALF = r"(?:1/2|½|0\.5)"

POSITION = re.compile(_FEN)
TOKEN = re.compile(
    rf"""[{_SPACE}]*+(?:
      (?P<comment>\{{)
    | (?P<remark>;.*|^%.*)
    | (?P<open>\() | (?P<close>\))
    | (?P<fen>(?i:position\ +)?(?:(?i:fen:?\ *)?{_FEN}|startpos\b)
        (?:[\s,;]{{1,9}}(?i:moves)\b:?)?)  # also as an engine is told it
    | (?P<result>\*(?!\*)|(?:1\ ?[{DASHES}:]\ ?0|0\ ?[{DASHES}:]\ ?1
        |{_HALF}\ ?[{DASHES}:]\ ?{_HALF}|1/2|½){_ENDS})
    | (?P<novelty>N(?=\s+x?[a-h]))
    | (?P<annotation>\$\d+ | [\]!?‼⁇⁈⁉.…"“”'`±∓⩲⩱∞□○⨀→↑⇆∆⌓]+ | \*\*+ | \[%[^\]\n]{{0,200}}\]
        | (?:\d+(?:\.\d+)?s|[+{DASHES[1:]}-]\d+\.\d+){_ENDS}  # a move's time, or an engine's score
        | (?:e\.\ ?p\.?|ep|N|TN|RR|inf|mate|checkmate|\#|\d+(?::\d\d){{1,2}}(?:\.\d+)?
            |\+/?[=+]|=/?\+|\+/?{_DASH}{{1,2}}|{_DASH}{{1,2}}/?\+|=/|[=+]){_ENDS})
    | (?P<bracket>\[)
    | (?P<number>\d{{1,4}}(?:\ ?[.…]+|\)|(?=[{_SPACE}]|\Z)|(?=[a-hNBRQK][a-hx1-8])))
    | (?P<word>(?:[♔-♟]\ufe0e?[^\S\n](?=x?[a-h]))?  # a figurine may stand apart
        [^{_STOP}]+?(?:\([QRBN]\)[+\#]?|(?=e\.p\.)|{_ENDS})|.)
    )""",
    re.VERBOSE | re.MULTILINE,
)

# Moves that have lost their spaces, as "1.d4d52.c4e6". Alone, "c4e6" would be one move.
_SHORT = (
    r"(?:[A-Z♔-♞](?:[a-h][1-8]x|[a-h1-8]??x?)[a-h][1-8]|[a-h](?:x[a-h])?[1-8](?:=[A-Z])?"
    rf"|O{_DASH}O(?:{_DASH}O)?|0{_DASH}0(?:{_DASH}0)?)[+#]{{0,2}}"
)
JOINED_MOVE = re.compile(rf"[{_SPACE}]*+(?P<word>{_SHORT})(?={_SHORT}|[\d½])")
LOST_SPACES = re.compile(
    rf"(?:{_SHORT}){{1,2}}(?:\d{{1,3}}\.(?!\d)|1{_DASH}0|0{_DASH}1|1/2)"
    rf"|{_SHORT}(?=[A-Z♔-♞]){_SHORT}"
)
JOINED_FIRST_MOVES = re.compile(r"[A-Z♘]?[a-h][34][a-h][56]")  # no first move starts out there

_MOVE = rf"(?:\S{{0,5}}[a-hA-H][1-8]|[O0o]{_DASH}[O0o])"
_MOVELIKE = re.compile(rf"(?:\d{{1,4}}[\s.…)]{{0,9}})?{_MOVE}(?![a-z]{{2}})")
_START = re.compile(rf"(?<![\w.])1 ?\.\s{{0,9}}{_MOVE}")
_START_OF_LINE = re.compile(rf"^[^\S\n]*(?:1 ?\.?\s{{0,9}}{_MOVE}|[a-h][34]\s|Nf3\s)", re.MULTILINE)
_BRACE = re.compile(r"[{}]")
_NEVER_CLOSED = re.compile(r"\{(?:[^{}]*+(?:\{[^{}]*+\}|\{)){63}")  # no "}" to spare


def is_movelike(text: str, at: int) -> bool:
    """Whether a move, legal or not, or a number and a move, is written here."""
    return _MOVELIKE.match(text, at) is not None


def first_move_or_tag(text: str, at: int) -> int | None:
    """Where the next game seems to start, after some prose."""
    near = at + LOOKAHEAD
    tag = TAG_LINE.search(text, at, near)
    moves = _START_OF_LINE.search(text, at, tag.start() if tag else near)
    found = moves or tag or _START.search(text, at, near) or TAG_LINE.search(text, at)
    return found.start() if found else None


def comment_end(text: str, start: int) -> tuple[int, bool]:
    """Where the comment that opens here ends, and whether it ends with its "}".

    By the standard it ends at the first "}". Some programs nest comments or write "\\}", which
    shows in a "}" to spare. A comment left open ends with its game, not with the file.
    """
    close = text.find("}", start)
    tag = TAG_LINE.search(text, start + 1, close if close > 0 else len(text))
    reopened = close > 0 and text.find("{", start + 1, close) > 0
    if close < 0 or (tag and (reopened or close > tag.start() + LOOKAHEAD // 2)):
        return (tag.start() if tag else len(text)), False
    if not reopened and text[close - 1] != "\\":
        return close + 1, True

    if _NEVER_CLOSED.match(text, start, close + LOOKAHEAD // 2):
        return close + 1, True
    nearby = list(islice(_BRACE.finditer(text, start, close + LOOKAHEAD // 2), 64))
    depth = 0
    for brace, following in zip(nearby, [*nearby[1:], None], strict=True):
        escaped = text[brace.start() - 1] == "\\" and following and following[0] == "}"
        if brace[0] == "{":
            depth += 1
        elif not (escaped and depth == 1):
            depth -= 1
        if depth == 0:
            in_next_game = TAG_LINE.search(text, close, brace.end())
            return (close + 1 if in_next_game else brace.end()), True
    return close + 1, True
