"""Whether a game's side lines can be played."""

from collections.abc import Sequence

from conceptree.core.hierarchy import Notice
from conceptree.games import quick
from conceptree.games.game import PlayedGame, WrittenGame
from conceptree.games.positions import Position

BAD_SIDE_LINE = "bad_side_line"
MOST_TYPOS = 100  # in one game; explaining a bad move takes ten times as long as playing a good one
_TOLD = 5


def check_side_lines(game: WrittenGame, played: PlayedGame) -> None:
    """Warn of their bad moves. The main line must have been played as far as it is legal."""
    if game.plain or "(" not in game.text or _are_standard(game, played):
        return
    from conceptree.games.notes import annotations_of
    from conceptree.games.replay import main_line

    game.warnings += warnings_of(annotations_of(game, main_line(game, played)).typos)


def warnings_of(typos: Sequence[str]) -> list[Notice]:
    """One for them all, if there are any."""
    told = [*typos[:_TOLD], "The rest of such a line is kept as a comment."]
    if len(typos) >= MOST_TYPOS:
        told.append(f"After {MOST_TYPOS} of them, the other side lines are kept in that way too.")
    elif len(typos) > _TOLD:
        told.append(f"There are {len(typos)} in all.")
    return [Notice(code=BAD_SIDE_LINE, message=" ".join(told))] if typos else []


def _are_standard(game: WrittenGame, played: PlayedGame) -> bool:
    """Whether the quick player accepts every move of them, so that python-chess is not needed."""
    if played.moves is not None:  # it gave up on the main line already
        return all(kind != "open" for kind, _, _ in game.parts)
    main = iter(played.positions)
    # For each line that is open: the positions before and after its last move.
    lines: list[tuple[Position | None, Position | None]] = [(None, next(main))]
    for kind, start, end in game.parts:
        before, now = lines[-1]
        if kind == "stop":
            break
        if kind == "open":
            lines.append((None, before))
        elif kind == "close":
            lines.pop()
        elif kind == "word" and len(lines) == 1:
            lines[-1] = now, next(main, None)
        elif kind == "word":
            positions = now and quick.play([game.text[start:end]], None, [now])
            if not positions:
                return False
            lines[-1] = now, positions[-1]
    return True
