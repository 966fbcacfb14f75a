"""UNHCLE's position stem and its label head, in NumPy, so that labelling never waits for torch.

The head is a prototype classifier: a position has a name when the stem puts it close to that
name's prototype. network.py has the same stem in torch, and training makes the prototypes.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, count, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conceptree.core.checkpoint import Checkpoint, Weights
from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Opening
from conceptree.games.config import ENCODER, ChessConfig
from conceptree.games.horizon import Horizon
from conceptree.games.positions import PIECES, TURN, Position, as_array, planes

Floats = NDArray[np.float32]
_BLOCK = 256  # positions at a time, so that their sums stay in the processor's cache
_SURE = 30.0  # log-odds beyond which a probability adds nothing
_PIECES = np.frombuffer(PIECES, np.uint8)


class Reached(NamedTuple):
    """A label at a ply, and the logarithm of its probability."""

    ply: int
    label: int
    log_probability: float


def buckets_of(positions: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """A position is compared only with prototypes of the same turn and number of men."""
    men = (positions[:, :64] != ord(".")).sum(1)
    return np.asarray(2 * men + positions[:, TURN], np.uint8)


def embed(weights: Weights, positions: NDArray[np.uint8]) -> Floats:
    """(n, 67) positions -> (n, width) unit vectors."""
    first, first_bias, second, second_bias = (
        np.asarray(weights[f"stem.{layer}.{part}"].T, np.float32)
        for layer in ("hidden", "output")
        for part in ("weight", "bias")
    )
    # The first layer is linear, and the same ranks come again and again: each is projected once.
    by_square = first.reshape(15, 8, 8, -1)  # plane, rank, file
    parts = []
    for rank in range(8):
        ranks, places = _distinct(positions[:, 8 * rank : 8 * rank + 8])
        men = (ranks[:, None] == _PIECES[:, None]).reshape(len(ranks), 12 * 8)
        parts.append((men.astype(np.float32) @ by_square[:12, rank].reshape(12 * 8, -1), places))
    rest, places = _distinct(np.pad(positions[:, TURN:], ((0, 0), (0, 5))))
    bare = np.pad(rest[:, :3], ((0, 0), (TURN, 0)))  # turn, castling and en passant, with no men
    flags = planes(bare).astype(np.float32) @ first + first_bias

    vectors = np.empty((len(positions), len(second_bias)), np.float32)
    for at in range(0, len(positions), _BLOCK):
        hidden = flags.take(places[at : at + _BLOCK], axis=0)
        for projected, which in parts:
            hidden += projected.take(which[at : at + _BLOCK], axis=0)
        vectors[at : at + _BLOCK] = np.maximum(hidden, 0, out=hidden) @ second + second_bias
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
    return vectors


def _distinct(rows: NDArray[np.uint8]) -> tuple[NDArray[np.uint8], NDArray[np.intp]]:
    """The different rows of eight bytes, and which of them each row is."""
    found, places = np.unique(np.ascontiguousarray(rows).view(np.uint64), return_inverse=True)
    return found.view(np.uint8).reshape(-1, 8), places.ravel()


class LabelHead:
    def __init__(self, config: ChessConfig, weights: Weights) -> None:
        self.config = config
        self.horizon = Horizon(weights["head.reserves"])
        self._stem = {
            name: array.astype(np.float32)
            for name, array in weights.items()
            if name.startswith("stem.")
        }
        self.prototypes: Floats = weights["head.prototypes"].astype(np.float32)
        self.prototypes /= np.linalg.norm(self.prototypes, axis=1, keepdims=True)
        self._buckets = weights["head.buckets"]

    def embed(self, positions: Sequence[Position]) -> Floats:
        return embed(self._stem, as_array(positions))

    def nearest(self, positions: Sequence[Position]) -> tuple[NDArray[np.intp], Floats]:
        """Each position's nearest prototype, and the squared distance to it."""
        vectors, buckets = self.embed(positions), buckets_of(as_array(positions))
        labels = np.zeros(len(positions), np.intp)
        cosines = np.full(len(positions), -1, np.float32)
        for bucket in set(buckets.tolist()):
            members = np.flatnonzero(self._buckets == bucket)
            prototypes = self.prototypes[members].T
            rows = np.flatnonzero(buckets == bucket)
            for at in range(0, len(rows) if len(members) else 0, _BLOCK):
                block = rows[at : at + _BLOCK]
                similar = vectors[block] @ prototypes
                best = similar.argmax(1)
                labels[block], cosines[block] = members[best], similar[np.arange(len(best)), best]
        return labels, 2 - 2 * cosines

    def trails(self, games: Sequence[Sequence[Position]]) -> list[tuple[list[Reached], float]]:
        """For each game, its named positions, and the log-probability that none follows them."""
        first_at: dict[Position, int] = {}
        firsts = map(first_at.setdefault, chain.from_iterable(games), count())
        flat = np.fromiter(firsts, np.intp)
        flat = (np.cumsum(flat == np.arange(len(flat))) - 1)[flat]  # its place among the distinct
        labels, distances = self.nearest(list(first_at))
        odds = self._log_odds(distances)[flat]
        unnamed = np.zeros(len(odds) + 1)
        near = np.flatnonzero(odds > -_SURE)  # few are, and the logarithm is slow
        unnamed[near + 1] = -np.logaddexp(0, odds[near])
        unnamed = unnamed.cumsum()
        named = np.flatnonzero(odds > 0)
        ends = np.cumsum([len(game) for game in games], dtype=np.intp)
        starts = ends - [len(game) for game in games]
        plies = named - starts[np.searchsorted(ends, named, side="right")]
        chances = -np.logaddexp(0, -odds[named])
        reached = list(map(Reached, plies.tolist(), labels[flat][named].tolist(), chances.tolist()))

        stops = np.searchsorted(named, ends)
        after = np.maximum(starts, np.concatenate([[0], named + 1])[stops])
        trails = [reached[first:stop] for first, stop in pairwise([0, *stops.tolist()])]
        return list(zip(trails, (unnamed[ends] - unnamed[after]).tolist(), strict=True))

    def candidates(self, positions: Sequence[Position], wanted: int) -> list[Opening]:
        """The likeliest names to be a game's last: each is reached, and then no other is."""
        labels, distances = self.nearest(positions)
        odds = self._log_odds(distances)
        unnamed = -np.logaddexp(0, odds)
        none_after = unnamed[::-1].cumsum()[::-1] - unnamed
        every = self._log_odds(2 - 2 * self.embed(positions) @ self.prototypes.T)
        # Another bucket's prototype is ranked as a last resort, for a game of a move or two.
        every[buckets_of(as_array(positions))[:, None] != self._buckets] -= 1e6
        every[np.arange(len(labels)), labels] = odds
        chances = every + (unnamed + none_after)[:, None]
        best: dict[str, Opening] = {}
        for label in np.argsort(-chances.max(0)).tolist():
            ply = int(chances[:, label].argmax())
            opening = self.opening(Reached(ply, label, float(chances[ply, label])))
            best.setdefault(opening.name, opening)
            if len(best) == wanted:
                break
        return list(best.values())

    def opening(self, reached: Reached) -> Opening:
        name = self.config.names[reached.label]
        family, _, variation = name.partition(": ")
        return Opening(
            eco=self.config.ecos[reached.label],
            name=name,
            family=family,
            variation=variation or None,
            ply=reached.ply,
            confidence=round(math.exp(min(reached.log_probability, 0)), 4),
        )

    def _log_odds(self, distances: Floats) -> NDArray[np.float64]:
        return self.config.sharpness * (self.config.radius - distances.astype(np.float64))


@lru_cache(maxsize=4)
def load_head(checkpoint: Checkpoint) -> LabelHead:
    if checkpoint.encoder != ENCODER:
        message = f"{checkpoint.path.name} was trained on {checkpoint.encoder}, not on {ENCODER}."
        raise ConceptreeError("wrong_checkpoint", message)
    return LabelHead(*checkpoint.load(ChessConfig))
