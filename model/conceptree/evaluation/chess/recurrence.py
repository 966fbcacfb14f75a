"""Do the types of groups recur across games, without one standing for everything?"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from conceptree.games import analyze_games

_OTHER_GAMES = 5


def of_types(path: Path, checkpoint: str | None) -> dict[str, object]:
    """The baseline gives the same groups one type for each run of moves."""
    types, runs, captions, listed = [], [], Counter[str](), 0
    for game in analyze_games(path, source=path.name, checkpoint=checkpoint):
        for low in (low for high in game.concepts for low in high.children):
            types.append((low.concept_type, game.game))
            runs.append((" ".join(game.moves[int(low.start) : int(low.end)]), game.game))
            captions[low.caption] += 1
            listed += low.caption_source == "moves"
    return {
        "groups": len(types),
        "only_moves": round(100 * listed / max(len(types), 1), 1),
        "by_events": _summary(types),
        "by_moves": _summary(runs),
        "commonest": dict(captions.most_common(10)),
    }


def _summary(groups: Sequence[tuple[str, int]]) -> dict[str, float]:
    games = defaultdict(set)
    for kind, game in groups:
        games[kind].add(game)
    shared = sum(len(games[kind]) > _OTHER_GAMES for kind, _ in groups)
    largest = max(Counter(kind for kind, _ in groups).values(), default=0)
    return {
        "types": len(games),
        "shared_with_five_games": round(100 * shared / max(len(groups), 1), 1),
        "largest_type": round(100 * largest / max(len(groups), 1), 1),
    }
