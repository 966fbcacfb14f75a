"""A game's captures as trades, sacrifices and won material, by what goes before and after them.

There is no engine here: material is won if it stays won in the game, and it is sacrificed if the
moves that follow show what for.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from conceptree.games import quick
from conceptree.games.changes import Change, change_of
from conceptree.games.phrases import MEN, SIDES, Event, Rank, listed
from conceptree.games.positions import TURN, Position
from conceptree.games.stages import is_endgame

_VALUES = {"": 0, "P": 1, "N": 3, "B": 3, "R": 5, "Q": 9}
_PASS = Change("", -1, -1, "")
_RECENT = 12  # plies within which a capture only makes up for a loss
# Plies with no capture and no check, after which material counts as kept. A pawn is often left
# for later.
_SETTLED, _PAWN_SETTLED = 3, 10
_LONGEST_ATTACK = 12  # plies from a sacrifice to what it brings


class Material:
    def __init__(self, positions: Sequence[Position], moves: Sequence[str]) -> None:
        self._positions, self._moves = positions, moves
        self._changes = [change_of(*pair) or _PASS for pair in pairwise(positions)]
        # A queen that is taken as soon as it is made was only a pawn.
        self._taken = [
            "P" if self._takes_new_piece(move) else change.taken
            for move, change in enumerate(self._changes)
        ]
        gains = (_VALUES[man] * (1 - 2 * self._side(move)) for move, man in enumerate(self._taken))
        self._leads = list(accumulate(gains, initial=0))  # White's, before each move
        self.events: list[Event] = []
        self.uncut: set[int] = set()  # the moves that belong with the sacrifice before them
        for exchange in self._exchanges():
            self.events += self._of_exchange(exchange)

    def lead(self, side: int, move: int) -> int:
        """What this side has taken before this move, less what it has lost."""
        return self._leads[min(max(move, 0), len(self._moves))] * (1 - 2 * side)

    def follows_onto_square(self, move: int) -> bool:
        """Whether this move goes to the square that the one before it went to."""
        return move > 0 and self._changes[move - 1].target == self._changes[move].target

    def _side(self, move: int) -> int:
        return self._positions[move][TURN]

    def _checks(self, move: int) -> bool:
        return 0 <= move < len(self._moves) and self._moves[move][-1] in "+#"

    def _is_piece(self, move: int) -> bool:
        """Whether this move takes more than a pawn."""
        return _VALUES[self._taken[move]] > 1

    def _takes_new_piece(self, move: int) -> bool:
        return self.follows_onto_square(move) and "=" in self._moves[move - 1]

    def _exchanges(self) -> Iterator[range]:
        """Each run of captures on one square, with the even pairs at its start set apart."""
        move = 0
        while move < len(self._moves):
            first, move = move, move + 1
            if self._taken[first]:
                square = self._changes[first].target
                while move < len(self._moves) and self._changes[move].target == square:
                    move += 1
                while move - first > 2 and self._leads[first + 2] == self._leads[first]:
                    yield range(first, first + 2)
                    first += 2
                yield range(first, move)

    def _of_exchange(self, exchange: range) -> Iterator[Event]:
        first = exchange[0]
        if self._moves[first][-1] == "#":
            return
        took = [Counter(self._taken[m] for m in exchange if self._side(m) == s) for s in (0, 1)]
        net = self._leads[exchange.stop] - self._leads[first]
        # Where it is even, the one who starts it counts as the loser.
        winner = int(net < 0) if net else 1 - self._side(first)
        won, lost = took[winner] - took[1 - winner], took[1 - winner] - took[winner]
        traded = [man for man in MEN if (took[0] & took[1])[man] and man not in won + lost]
        if traded and "P" in traded and (len(traded) > 1 or won):
            traded.remove("P")
        if traded:
            yield Event(
                _rank_of(traded), first, " and ".join(f"{MEN[m]}s" for m in traded) + " traded"
            )
        if not won:
            return
        rank, loser = _rank_of([*won, *lost]), SIDES[1 - winner]
        price = f" for {listed(lost)}" if lost else ""
        if not net:
            yield Event(rank, first, f"{loser} trades {listed(won)}{price}")
        elif (offer := self._sacrifice(exchange, 1 - winner, abs(net))) is not None:
            yield Event(Rank.SACRIFICE, offer, f"{loser} sacrifices {listed(won)}{price}")
        elif lost and self._side(first) != winner:
            yield Event(rank, first, f"{loser} gives {listed(won)}{price}")
        elif len(exchange) == 1 and self._takes_new_piece(first):
            new = MEN[self._changes[first].taken]
            yield Event(Rank.QUEENS, first, f"{SIDES[winner]} takes the new {new}")
        elif self._is_won(exchange, winner, abs(net)):
            rank = min(rank, Rank.WON_PAWN)
            yield Event(rank, first, f"{SIDES[winner]} wins {listed(won)}{price}")
        else:
            yield Event(rank, first, f"{SIDES[winner]} takes {listed(won)}{price}")

    def _is_won(self, exchange: range, side: int, gain: int) -> bool:
        """Whether most of the gain is new, and is still there when the play has calmed down."""
        first, end, quiet = exchange[0], exchange.stop, 0
        settled = _SETTLED if gain > 1 else _PAWN_SETTLED
        while end < min(len(self._moves), exchange.stop + _LONGEST_ATTACK) and quiet < settled:
            quiet = 0 if self._taken[end] or self._checks(end) else quiet + 1
            end += 1
        if end == len(self._moves):
            last, square = end - 1, self._changes[exchange[-1]].target
            if self._moves[last][-1] == "#":
                if self._side(last) != side:
                    return False
            elif exchange.stop == end and quick.is_attacked(self._positions[end], square):
                return False  # the game ended before the answer
        # A lead for just one ply, in the middle of an exchange, is none.
        recent = range(first - _RECENT, first + 1)
        before = max(min(self.lead(side, m), self.lead(side, m + (m < first))) for m in recent)
        kept = min(self.lead(side, move) for move in (exchange.stop, exchange.stop + 1, end))
        return kept - before >= min(gain / 2, _VALUES["N"])

    def _sacrifice(self, exchange: range, side: int, loss: int) -> int | None:
        """The move that offers what this side loses here, if there is a point to it."""
        first = exchange[0]
        offer = first if self._side(first) == side else first - 1
        if not any(self._is_piece(m) for m in exchange if self._side(m) != side):
            return None
        if offer < 0 or self._checks(offer - 1):
            return None
        # The side goes on with checks and captures.
        next_move = exchange.stop + (self._side(exchange.stop) != side)
        attack = []
        for move in range(next_move, min(len(self._moves), offer + _LONGEST_ATTACK), 2):
            if not (self._checks(move) or self._taken[move]):
                break
            attack.append(move)
        put_there = self._changes[offer].target == self._changes[first].target
        with_check = put_there and self._checks(offer)
        forcing = with_check or (offer == first and self._checks(first + 2))
        mates = (
            bool(attack) and self._moves[attack[-1]][-1] == "#" and all(map(self._checks, attack))
        )
        regains = any(self.lead(side, move + 2) >= self.lead(side, offer) for move in attack[:2])
        # A piece for a pawn or two, to get at the king.
        small = (
            offer == first
            and self._is_piece(first + 1)
            and not self._is_piece(first)
            and loss <= 2
            and not is_endgame(self._positions[offer])
        )
        if not (mates or (forcing and (regains or small))):
            return None
        paid_at_once = attack and (self._taken[next_move] or self._moves[next_move][-1] == "#")
        self.uncut.update(range(offer + 1, next_move + 1 if paid_at_once else exchange.stop))
        return offer


def _rank_of(men: Sequence[str]) -> Rank:
    return Rank.QUEENS if "Q" in men else Rank.PAWNS if set(men) == {"P"} else Rank.PIECES
