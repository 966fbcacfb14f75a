"""The part of chess that fits one picture: families, over variations, over groups of moves."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from conceptree.facade.openings import Group, family_of, groups_of
from conceptree_app.store.concept_map.chess_concepts import ChessConcepts
from conceptree_app.store.concept_map.excerpt import in_turn


class ChessExcerpt(NamedTuple):
    openings: list[str]  # each is drawn with its family
    groups: list[Group]


def families(
    chess: ChessConcepts, names: Sequence[str], openings: int, groups: int
) -> ChessExcerpt:
    """Each with its commonest variations."""
    within = (chess.ranked(chess.book.children[name]) or [name] for name in names)
    shown = in_turn(within, openings)
    return ChessExcerpt(shown, _most_shared(chess, shown, groups))


def around_opening(chess: ChessConcepts, name: str, openings: int, groups: int) -> ChessExcerpt:
    """Its variations and groups, beside openings of other families that play those groups."""
    ours = [name, *chess.ranked(chess.book.children[name])[: openings // 2]]
    own = groups_of(chess.book.lines[name])[-groups:]
    below = list(dict.fromkeys([*own, *_most_shared(chess, ours[1:], groups)]))[:groups]
    others = (
        [other for other in _one_a_family(chess, group) if family_of(other) != family_of(name)]
        for group in sorted(below, key=lambda group: len(group.run) == 1)
    )
    return ChessExcerpt([*ours, *in_turn(others, openings - len(ours))], below)


def around_group(chess: ChessConcepts, group: Group, openings: int, groups: int) -> ChessExcerpt:
    shown = _one_a_family(chess, group)[:openings]
    return ChessExcerpt(shown, in_turn([[group], _most_shared(chess, shown, groups // 2)], groups))


def links(
    chess: ChessConcepts, excerpt: ChessExcerpt
) -> Iterator[tuple[str, str] | tuple[str, Group]]:
    """A family is joined to a group only where none of its variations in the picture is."""
    variations = [name for name in excerpt.openings if name != family_of(name)]
    yield from ((family_of(name), name) for name in variations)
    for group in excerpt.groups:
        playing = [name for name in excerpt.openings if chess.book.lines[name].end_of(group.run)]
        covered = {family_of(name) for name in playing if name in variations}
        yield from ((name, group) for name in playing if name not in covered)


def _most_shared(chess: ChessConcepts, names: Sequence[str], count: int) -> list[Group]:
    """Of each opening, the groups that most families and openings in the picture play."""

    def spread(group: Group) -> tuple[int, int]:
        playing = [name for name in names if chess.book.lines[name].end_of(group.run)]
        return len(set(map(family_of, playing))), len(playing)

    def best_first(name: str) -> list[Group]:
        # A lone move is in many lines, and says little unless it is the one that brings the name.
        *earlier, last = groups_of(chess.book.lines[name])
        return sorted([last, *(x for x in earlier if len(x.run) > 1)], key=spread, reverse=True)

    return in_turn(map(best_first, names), count)


def _one_a_family(chess: ChessConcepts, group: Group) -> list[str]:
    """Openings that play it: in the likest position first, and of those the commonest."""
    playing = chess.book.playing(group.run)
    apart = {x.name: men for x, men in zip(playing, group.distances(playing), strict=True)}
    within = defaultdict(list)
    for name in sorted(chess.ranked(apart), key=lambda name: (apart[name], ":" not in name)):
        within[family_of(name)].append(name)
    return sorted((within[family][0] for family in chess.ranked(within)), key=apart.__getitem__)
