"""The JSON in which Lichess and Chess.com give games, as PGN."""

import json
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import chain
from typing import Any

from conceptree.core.errors import ConceptreeError
from conceptree.games.tags import written_tags

_START = re.compile(r'[\s\ufeff]*+(?:\[\s*+)?\{\s*+"[^"\n]{1,40}"\s*+:')
_GAME = re.compile(r'"pgn"\s*:\s*"|"players"\s*:\s*\{\s*"(?:white|black)"|"games"\s*:\s*\[')
# A list of games is entered, so that each game is decoded by itself and a cut loses only the last.
_BETWEEN = re.compile(r'(?:[\s,:\[\]}\ufeff]|\{\s*+"games"\s*+:)*+')
_MARKS = {"Inaccuracy": "?!", "Mistake": "?", "Blunder": "??"}
_UNDECIDED = ("created", "started", "aborted", "noStart", "unknownFinish")


def is_json(text: str) -> bool:
    return _START.match(text) is not None


def has_json_games(text: str) -> bool:
    return is_json(text) and _GAME.search(text) is not None


def as_pgn(pieces: Iterable[str]) -> Iterator[str]:
    """The same text, unless its first piece shows JSON: a game, a list, or one on each line."""
    rest = iter(pieces)
    head = next(rest, "")
    if not is_json(head):
        yield from chain([head], rest)
        return
    for value in _values(chain([head], rest)):
        listed = value.get("games") if isinstance(value, dict) else None
        for game in listed if isinstance(listed, list) else [value]:
            if pgn := pgn_of(game):
                yield pgn


def _values(pieces: Iterable[str]) -> Iterator[Any]:
    decoder, text, unread = json.JSONDecoder(), "", 0
    for piece in chain(pieces, [None]):
        text += piece or ""
        if piece is not None and len(text) < 2 * unread:  # or a long value takes quadratic time
            continue
        at = 0
        while (between := _BETWEEN.match(text, at)) and (at := between.end()) < len(text):
            try:
                value, at = decoder.raw_decode(text, at)
            except (ValueError, RecursionError) as error:
                if piece is not None:
                    break
                message = "The JSON is damaged or cut short. Download or save it again."
                raise ConceptreeError("bad_archive", message) from error
            yield value
        text = text[at:]
        unread = len(text)


def pgn_of(game: Any) -> str | None:
    """One game and the blank line after it. None if the value holds no moves."""
    if not isinstance(game, dict):
        return None
    try:
        if isinstance(game.get("pgn"), str) and game["pgn"].strip():
            pgn = re.sub(r"\r\n?", "\n", game["pgn"]).strip()
        elif isinstance(game.get("moves"), str):
            tags = _lichess_tags(game)
            pgn = f"{written_tags(tags)}\n{_lichess_moves(game)} {tags['Result']}"
        else:
            return None
    except (AttributeError, LookupError, TypeError, ValueError, OverflowError, OSError) as error:
        message = "A game in the JSON is not as Lichess writes it. Export the games as PGN."
        raise ConceptreeError("bad_archive", message) from error
    return pgn.encode(errors="replace").decode() + "\n\n"  # JSON can carry half a surrogate pair


def _lichess_tags(game: dict[str, Any]) -> dict[str, str]:
    """Those of its own PGN, so that the two are known for copies of one game."""
    undecided = game.get("status", "started") in _UNDECIDED
    results = {"white": "1-0", "black": "0-1", None: "*" if undecided else "1/2-1/2"}
    tags = {"Result": results[game.get("winner")]}
    if "speed" in game:
        tags["Event"] = f"{'Rated' if game.get('rated') else 'Casual'} {game['speed']} game"
    if "id" in game:
        tags["Site"] = f"https://lichess.org/{game['id']}"
    if "createdAt" in game:
        began = datetime.fromtimestamp(game["createdAt"] // 1000, UTC)
        tags["Date"] = tags["UTCDate"] = f"{began:%Y.%m.%d}"
        tags["UTCTime"] = f"{began:%H:%M:%S}"
    for side in ("White", "Black"):
        player = game.get("players", {}).get(side.lower(), {})
        unnamed = f"lichess AI level {player['aiLevel']}" if "aiLevel" in player else "Anonymous"
        tags[side] = str((player.get("user") or player).get("name") or unnamed)
        if player.get("rating"):
            tags[f"{side}Elo"] = str(player["rating"])
    if clock := game.get("clock"):
        tags["TimeControl"] = f"{clock['initial']}+{clock['increment']}"
    elif days := game.get("daysPerTurn"):
        tags["TimeControl"] = f"1/{int(days) * 86_400}"
    if game.get("variant", "standard") != "standard":
        tags["Variant"] = re.sub("(?=[A-Z])", " ", game["variant"]).title()
    if "initialFen" in game:
        tags |= {"SetUp": "1", "FEN": str(game["initialFen"])}
    return tags


def _lichess_moves(game: dict[str, Any]) -> str:
    clocks, analysis = game.get("clocks") or [], game.get("analysis") or []
    fen = game.get("initialFen", "").split()
    first = 2 * (int(fen[5]) - 1 if len(fen) == 6 else 0) + (fen[1:2] == ["b"])
    words: list[str] = []
    for index, move in enumerate(game["moves"].split()):
        number, black = divmod(first + index, 2)
        if not black or not words or words[-1].endswith("}"):
            words.append(f"{number + 1}{'...' if black else '.'}")
        judged = analysis[index] if index < len(analysis) else {}
        words.append(move + _MARKS.get(judged.get("judgment", {}).get("name"), ""))
        commands = ""
        if "mate" in judged:
            commands += f"[%eval #{judged['mate']:d}] "
        elif "eval" in judged:
            commands += f"[%eval {judged['eval'] / 100:.2f}] "
        if index < len(clocks):
            minutes, seconds = divmod(round(clocks[index] / 100), 60)
            commands += f"[%clk {minutes // 60}:{minutes % 60:02}:{seconds:02}] "
        if commands:
            words.append(f"{{ {commands}}}")
    return " ".join(words)
