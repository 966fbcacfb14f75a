"""Text -> games, each as its tags and the words of its main line.

python-chess's reader skips whatever it does not know, and so misreads typed and pasted games
without a sign. Here every character is a tag, a move, an annotation or part of a notice.
"""

import re
from collections.abc import Iterable, Iterator

from conceptree.core.errors import ConceptreeError
from conceptree.games.game import Part, WrittenGame, quoted
from conceptree.games.tags import MISCASED, TAG, TAG_LINE, unescaped
from conceptree.games.tokens import (
    DASHES,
    JOINED_FIRST_MOVES,
    JOINED_MOVE,
    LOOKAHEAD,
    LOST_SPACES,
    POSITION,
    SAN,
    TOKEN,
    comment_end,
    first_move_or_tag,
    is_movelike,
)

MAX_GAME_CHARACTERS = 4_000_000
MAX_MOVES = 1000  # far beyond any real game; time and memory for the concepts grow with it

# Nearly every exported game has this one shape, which a few patterns read whole.
_PLAIN_HEAD = re.compile(r'\s*+((?:\[\w++ "[^"\\\n]*+"\]\n)+)\n*+(?=1\.)')
_PLAIN_TAG = re.compile(r'\[(\w+) "([^"]*)')
_PLAIN_ASIDE = re.compile(r"\{[^{}\\\n]*+\}(?:\s++\d++\.\.\.)?|[!?]++|\$\d++")
_PLAIN_MOVES = re.compile(
    rf"(?:\d++\.\s*+{SAN}\s++(?:{SAN}\s++)?+)++(1-0|0-1|1/2-1/2|\*)\s*+", re.ASCII
)
_PLAIN_PART = re.compile(
    r"\s*+(?:(?P<comment>\{[^}]*+\})|(?P<number>\d++\.++)|(?P<word>[a-hNBRQKO][\w=+#-]*+)"
    r"|(?P<annotation>[!?]++|\$\d++)|(?P<result>[\d*]\S*+))"
)
_FORFEIT = re.compile(rf"0 ?[{DASHES}:] ?0")
_NUMBERS = [str(number) for number in range(1, MAX_MOVES + 1)]


def split_games(pieces: Iterable[str], max_depth: int) -> Iterator[WrittenGame]:
    """The games in a stream of text. How it is cut into pieces makes no difference."""
    text, skipping, waited = "", False, 0
    try:
        for piece, is_last in _with_end(pieces):
            text += piece
            if skipping:
                tag = TAG_LINE.search(text)
                text, skipping = text[tag.start() if tag else -100 :], not tag
                if skipping:
                    continue
            # A long game is not read again for every piece.
            if len(text) <= MAX_GAME_CHARACTERS and (is_last or len(text) < 4 * waited):
                continue
            # Where a game ends depends on what follows it, so the last few wait for more.
            at = 0
            while (found := _game_at(text, at, max_depth))[1] < len(text) - LOOKAHEAD:
                game, at = found
                if not game.empty:
                    yield game
            text = text[at:]
            waited = len(text)
            if len(text) > MAX_GAME_CHARACTERS:
                message = f"it is over {MAX_GAME_CHARACTERS:,} characters long."
                game = WrittenGame(tags=found[0].tags, words=found[0].words)
                game.fail("game_too_long", message)
                yield game
                text, skipping = text[min(found[1], len(text) - 100) :], True
    except ConceptreeError:
        # The input broke off. Every game but the one that was under way is whole.
        games = list(_games_in(text, max_depth))
        yield from games if games and games[-1].result and text.endswith("\n\n") else games[:-1]
        raise
    if not skipping:
        yield from _games_in(text, max_depth)


def _with_end(pieces: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """Each piece, and whether it is the last."""
    held = ""
    try:
        for piece in filter(None, pieces):
            if held:
                yield held, False
            held = piece
    except ConceptreeError:
        yield held, False
        raise
    yield held, True


def parts_of(game: WrittenGame) -> Iterator[Part]:
    """All that follows the tags. A plain game is only taken apart for those who ask."""
    head = _PLAIN_HEAD.match(game.text) if game.plain else None
    if head is None:
        return iter(game.parts)
    found = _PLAIN_PART.finditer(game.text, head.end())
    return ((kind := part.lastgroup or "", part.start(kind), part.end()) for part in found)


def _games_in(text: str, max_depth: int) -> Iterator[WrittenGame]:
    at = 0
    while at < len(text):
        game, at = _game_at(text, at, max_depth)
        if not game.empty:
            yield game


def _game_at(text: str, start: int, max_depth: int) -> tuple[WrittenGame, int]:
    return plain_game(text, start) or _Scanner(text, start, max_depth).game()


def plain_game(text: str, start: int) -> tuple[WrittenGame, int] | None:
    """The game here and its end, if it has the shape that nearly every exported game has."""
    head = _PLAIN_HEAD.match(text, start)
    if head is None or (head.start(1) and text[head.start(1) - 1] != "\n"):
        return None
    end = text.find("\n[", head.end())
    if end < 0:
        end = len(text)
    elif not TAG_LINE.match(text, end + 1):
        return None
    movetext, asides = text[head.end() : end], 0
    moves = _PLAIN_MOVES.fullmatch(movetext)
    if moves is None:
        movetext, asides = _PLAIN_ASIDE.subn(" ", movetext)
        moves = _PLAIN_MOVES.fullmatch(movetext)
        if moves is None:
            return None
    words = movetext.replace(".", " ").split()[:-1]
    if words[::3] != _NUMBERS[: (len(words) + 2) // 3]:
        return None
    del words[::3]
    pairs = _PLAIN_TAG.findall(head[1])
    tags = dict(pairs)
    if len(tags) < len(pairs) or "FEN" in tags or not MISCASED.keys().isdisjoint(tags):
        return None
    game = WrittenGame(text[head.start(1) : end].rstrip(), tags, words, {}, moves[1], True)
    game.annotated = end - head.end() - len(movetext) + asides  # each left a space
    return game, end


class _Scanner:
    """Reads one game of any shape, a token at a time."""

    def __init__(self, text: str, start: int, max_depth: int) -> None:
        self.text, self.start, self.max_depth = text, start, max_depth
        self.written = WrittenGame()
        self.depth = 0  # of variations
        self.in_moves = False
        self.joined = False  # whether moves have been seen to lack their spaces

    def game(self) -> tuple[WrittenGame, int]:
        at = self.start
        while token := self._token(at):
            kind = token.lastgroup or ""
            end = self._take(kind, token[kind], token.start(kind), token.end())
            if end is None:
                break
            at = end
        else:
            at = len(self.text)
        if self.depth:
            self.written.fail("unclosed_variation", 'a variation opens with "(" and has no ")".')
        game, whole = self.written, self.text[self.start : at]
        game.text = whole.strip().lstrip("\ufeff")
        if offset := self.start + len(whole.rstrip()) - len(game.text):
            game.parts = [(k, a - offset, b - offset) for k, a, b in game.parts if a >= offset]
        self._double_forfeit()
        return game, at

    def _token(self, at: int) -> re.Match[str] | None:
        if self.joined and (move := JOINED_MOVE.match(self.text, at)):
            return move
        token = TOKEN.match(self.text, at)
        if token and not self.joined and token.lastgroup == "word":
            start, game = token.start("word"), self.written
            opens = not game.words and "FEN" not in game.tags
            if token.end() - start > 2 and (
                LOST_SPACES.match(self.text, start)
                or (opens and JOINED_FIRST_MOVES.match(self.text, start))
            ):
                self.joined = True
                return JOINED_MOVE.match(self.text, at) or token
        return token

    def _double_forfeit(self) -> None:
        """A last "0-0" is castling, unless the Result tag says the same and it has no number."""
        game = self.written
        if game.result or game.error or not game.words or len(game.words) - 1 in game.numbers:
            return
        if _FORFEIT.fullmatch(game.tags.get("Result", "")) and _FORFEIT.fullmatch(game.words[-1]):
            game.words.pop()
            game.result = "*"
            game.parts.remove(next(part for part in reversed(game.parts) if part[0] == "word"))

    def _keep(self, kind: str, start: int, end: int) -> int:
        self.written.parts.append((kind, start, end))
        if self.depth or kind in ("comment", "annotation"):
            self.written.annotated += end - start
        return end

    def _take(self, kind: str, token: str, start: int, end: int) -> int | None:
        """Where the next token starts, or None if this one belongs to the next game."""
        game = self.written
        if kind == "bracket":
            return self._tag(start)
        if kind == "comment":
            return self._comment(start)
        if kind == "remark":
            number = rf";\s*{len(game.words) // 2 + 1}\."
            if not self.depth and re.match(rf"{number}|;\s*{SAN}\s*(?:$|;|\d+\.)", token):
                game.warn("text_ignored", f'";" starts a comment, so {quoted(token)} was not read.')
            self._keep("comment", start, end)
        elif kind == "open":
            self.depth += 1
            self._keep("open" if self.depth <= self.max_depth else "stop", start, end)
            if self.depth > self.max_depth:
                game.fail("variation_too_deep", f"variations are over {self.max_depth} deep.")
        elif kind == "close" or (self.depth and kind == "number" and token.endswith(")")):
            if not self.depth:
                game.warn("text_ignored", 'A ")" closes no variation, and was ignored.')
            else:
                self._keep("close", end - 1, end)
                self.depth -= 1
        elif kind == "novelty" and not self.depth:
            if not game.words or len(game.words) in game.numbers:  # no move for it to praise
                return self._main_line("word", token, start, end)
            game.warn("text_ignored", 'A lone "N" was read as "novelty", not as a knight.')
            self._keep("annotation", start, end)
        elif kind == "annotation" or self.depth:
            self._keep({"novelty": "annotation", "fen": "ignored"}.get(kind, kind), start, end)
        else:
            return self._main_line(kind, token, start, end)
        return end

    def _main_line(self, kind: str, token: str, start: int, end: int) -> int | None:
        game = self.written
        begun = bool(game.tags or self.in_moves)
        if game.result:
            if kind == "result" and _result(token) == game.result != "*":
                return end
            if kind in ("fen", "result") or is_movelike(self.text, start):
                return None
            return self._ignore(start, first_move_or_tag(self.text, end) or len(self.text))
        if kind == "fen":
            if begun:
                return None
            if position := POSITION.search(token):
                game.tags["FEN"] = position[0]
            return end
        prose = not begun and kind != "result" and not is_movelike(self.text, start)
        if prose and (resume := first_move_or_tag(self.text, end)):  # a title, or a mail's header
            self.start = resume
            return self._ignore(start, resume)
        if kind == "number":
            number = int(re.sub(r"\D", "", token))
            if number == 1 and game.words and token.count(".") == 1 and self._restarts(start, end):
                return None
            game.numbers.setdefault(len(game.words), number)
        elif kind == "result":
            game.result = _result(token)
        elif len(game.words) == 2 * MAX_MOVES:
            game.fail("game_too_long", f"it has over {MAX_MOVES:,} moves. The rest were not read.")
        elif not game.error:
            game.words.append(token)
        self.in_moves = True
        return self._keep(kind, start, end)

    def _restarts(self, start: int, end: int) -> bool:
        """Whether this "1." starts a game, as in a list with one game to a line."""
        if self.text[end : end + 4].lstrip().startswith((".", "…")):
            return False
        return len(self.written.words) > 1 or self.text[start - 1] == "\n"

    def _ignore(self, start: int, end: int) -> int:
        ignored = quoted(self.text[start:end])
        self.written.warn("text_ignored", f"{ignored} is outside the game, and was ignored.")
        return self._keep("ignored", start, end)

    def _tag(self, start: int) -> int | None:
        game, text = self.written, self.text
        tag = TAG.match(text, start)
        line_start = start == 0 or text[start - 1] in "\n\ufeff"
        if tag is None and not (line_start and TAG_LINE.match(text, start)):
            return self._bracketed(start, line_start)
        if self.in_moves or self.depth or (game.tags and self._repeats_tags(start)):
            return None
        if tag is None:
            return self._bad_tag(start)
        name, value = MISCASED.get(tag["name"], tag["name"]), unescaped(tag["value"])
        if game.tags.get(name, value) != value:
            game.warn("bad_tag", f"The tag {name} is given twice. The last one was used.")
        game.tags[name] = value
        return tag.end()

    def _bracketed(self, start: int, line_start: bool) -> int | None:
        """A "[" that starts no tag: a tag without quotes, or a side line as books print them."""
        if line_start and self.written.tags and not self.in_moves:
            return self._bad_tag(start)
        if not self.in_moves and re.match(r"\[\W{0,9}\w\w?[1-8]", self.text[start : start + 14]):
            return start + 1  # a program's list of moves
        end = self.text.find("]", start, start + LOOKAHEAD) + 1
        if not end or TAG_LINE.search(self.text, start + 1, end):
            return start + 1 if self.depth else self._main_line("word", "[", start, start + 1)
        if not self.depth:
            ignored = quoted(self.text[start:end])
            self.written.warn("text_ignored", f"{ignored} is no tag or move, and was ignored.")
        return self._keep("ignored", start, end)

    def _bad_tag(self, start: int) -> int:
        end = self.text.find("\n", start)
        end = len(self.text) if end < 0 else end
        line = quoted(self.text[start:end])
        self.written.warn("bad_tag", f'{line} is not of the form [Name "value"], and was ignored.')
        return self._keep("ignored", start, end)

    def _repeats_tags(self, start: int) -> bool:
        """Whether the tags from here on are those of another game, this one having no moves."""
        names = []
        at = start
        after_blank_line = self.text[max(start - 2, 0) : start] == "\n\n"
        while tag := TAG.match(self.text, at):
            names.append(tag["name"])
            at = tag.end() + 1
            if not after_blank_line:
                return names == ["Event"] and "Event" in self.written.tags
        return any(name in self.written.tags for name in names)

    def _comment(self, start: int) -> int:
        end, closed = comment_end(self.text, start)
        comment = self.text[start:end]
        if not closed:
            self.written.fail("unclosed_comment", f'the comment {quoted(comment)} has no "}}".')
            self.in_moves = True
        elif comment.count("{") > comment.count("}") and not self.written.has("text_ignored"):
            message = f'The comment {quoted(comment)} holds a "{{". It may lack a "}}" before that.'
            self.written.warn("text_ignored", message)
        return self._keep("comment", start, end)


def _result(token: str) -> str:
    if token == "*":
        return token
    if "/" in token or "½" in token or "." in token:
        return "1/2-1/2"
    return "1-0" if token[0] == "1" else "0-1"
