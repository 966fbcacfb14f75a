"""The paper's label task (section 3.3.4): name a game's opening from UNHCLE's concepts.

The table's names are those of 2016, so the whole network is trained anew on 80% of its games.
The classifier reads the high concepts and nothing else: the label head is scored beside it.
"""

import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from conceptree.core.device import chosen_device
from conceptree.core.errors import ConceptreeError
from conceptree.core.progress import silent
from conceptree.evaluation.chess.labels import Lookup, last_names, percent
from conceptree.games.config import Sizes
from conceptree.games.head import LabelHead
from conceptree.games.network import SCALE, chess_network
from conceptree.training.chess.concepts import (
    Demonstration,
    batch_of,
    sentences_of,
    similar_batches,
)
from conceptree.training.chess.data import Line, by_majority, cut_at_its_name, line_of, table_rows
from conceptree.training.chess.names import train_head
from conceptree.training.loop import Schedule, fit
from conceptree.unhcle.losses import Batch, LossWeights, losses
from conceptree.unhcle.network import UNHCLE, Concepts, Padded, equal_spans, sinusoids
from conceptree.unhcle.vocabulary import Vocabulary

LABELS = 300
_GROUP = 3  # plies to a low concept
_CUT_SHARE = 1 / 3  # of the games in an epoch; the others run on past their opening
_LABEL_WEIGHT = 20.0  # against the paper's losses
_REGENERATED_SHARE = 0.25  # of the batches; the paper's losses cost three times what the label does


@dataclass(frozen=True)
class _Game:
    whole: Line
    cut: Line  # at the row's opening_ply


class _ConceptClassifier(nn.Module):
    mean: Tensor
    whitening: Tensor

    def __init__(
        self, network: UNHCLE, names: list[str], vocabulary: Vocabulary, sample: NDArray[np.float32]
    ) -> None:
        super().__init__()
        self.network, self.names, self.vocabulary = network, names, vocabulary
        self.attention = nn.Linear(network.config.width, 1)
        self.output = nn.Linear(network.config.width, len(names))
        # What tells sister lines apart lies in the stem's faintest directions.
        variances, axes = np.linalg.eigh(np.cov(sample.T))
        whitening = axes / np.sqrt(variances + 1e-3) @ axes.T
        self.register_buffer("mean", torch.from_numpy(sample.mean(0)))
        self.register_buffer("whitening", torch.from_numpy(whitening).float())

    def batch(self, chosen: Sequence[Demonstration]) -> Batch:
        lengths = torch.tensor([len(each.vectors) for each in chosen])
        low = equal_spans(lengths, (lengths + _GROUP - 1) // _GROUP)
        spans = [values[:count] for values, count in zip(*low, strict=True)]
        per_high = self.network.config.low_per_high
        return batch_of(chosen, spans, self.vocabulary, per_high, self.mean.device)

    def forward(self, batch: Batch) -> tuple[Concepts, Tensor]:
        vectors, lengths = batch.observations
        order = 0.5 * sinusoids(vectors.shape[1], vectors.shape[2], vectors.device)
        observed = Padded((vectors / SCALE - self.mean) @ self.whitening + order, lengths)
        seen: Concepts = self.network.oca(observed, batch.spans)
        scores = self.attention(seen.high.values).masked_fill(~seen.high.mask[..., None], -1e4)
        return seen, self.output((scores.softmax(1) * seen.high.values).sum(1))

    @torch.no_grad()
    def predict(self, games: Sequence[Demonstration]) -> Iterator[str]:
        for at in range(0, len(games), 256):
            unnamed = [replace(game, name=None) for game in games[at : at + 256]]
            yield from (self.names[n] for n in self(self.batch(unnamed))[1].argmax(1).tolist())


def label_task(table: Path, seed: int, epochs: int = 10) -> dict[str, object]:
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    games = _commonest(table)
    games = [games[row] for row in rng.permutation(len(games))]
    test, train = games[: len(games) // 5], games[len(games) // 5 :]
    names, sizes = sorted({game.cut.name for game in train}), Sizes()
    # Of an uncut game the network sees as much as the longest opening in training needs.
    plies = max(len(game.cut.moves) for game in train)

    def observed(line: Line) -> Demonstration:
        return Demonstration(head.embed(line.positions[1 : plies + 1]), line.name)

    with tempfile.TemporaryDirectory() as folder:
        log, named = Path(folder, "losses.jsonl"), by_majority(game.cut for game in train)
        wholes = [game.whole for game in train]
        stem, config, weights = train_head(named, wholes, sizes, 1, rng, log, silent)
        head = LabelHead(config, weights)
        pairs = [(observed(game.cut), observed(game.whole)) for game in train]
        vocabulary = Vocabulary.of(words for name in names for words in sentences_of(name))
        network = chess_network(sizes, len(vocabulary), stem.requires_grad_(False))
        sample = np.concatenate([whole.vectors for _, whole in pairs])
        model = _ConceptClassifier(network, names, vocabulary, sample).to(chosen_device())
        _train(model, pairs, epochs, rng, log)

    results: dict[str, object] = {"train": len(train), "test": len(test), "labels": len(names)}
    lookup = Lookup(by_majority((game.cut for game in train), lambda line: tuple(line.moves)))
    true = [game.cut.name for game in test]
    for way, lines in (("cut", [g.cut for g in test]), ("uncut", [g.whole for g in test])):
        results[way] = {
            "from_concepts": percent(model.predict([observed(line) for line in lines]), true),
            "label_head": percent(last_names(head, [line.positions for line in lines]), true),
            "prefix_lookup": percent((lookup.prefix(line.moves) for line in lines), true),
        }
    return results


def _commonest(table: Path) -> list[_Game]:
    """The games of the commonest names. Rows with the same id or the same moves count once."""
    games, ids, played = [], set(), set()
    for row in table_rows(table):
        if not {"id", "moves", "opening_name", "opening_ply"} <= row.keys():
            message = f"{table.name} needs the columns id, moves, opening_name and opening_ply."
            raise ConceptreeError("bad_source", message)
        new = row["id"] not in ids and row["moves"] not in played
        if new and (line := line_of(row["moves"])) and (cut := cut_at_its_name(line, row)):
            games.append(_Game(replace(line, name=cut.name), cut))
        ids.add(row["id"])
        played.add(row["moves"])
    kept = dict(Counter(game.cut.name for game in games).most_common(LABELS))
    return [game for game in games if game.cut.name in kept]


def _train(
    model: _ConceptClassifier,
    pairs: Sequence[tuple[Demonstration, Demonstration]],
    epochs: int,
    rng: np.random.Generator,
    log: Path,
) -> None:
    """`pairs` hold each game cut and uncut."""
    labels = torch.tensor([model.names.index(cut.name or "") for cut, _ in pairs])

    def batches() -> Iterator[tuple[Batch, Tensor, bool]]:
        shown = [cut if rng.random() < _CUT_SHARE else whole for cut, whole in pairs]
        for rows in similar_batches(shown, rng):
            batch, true = model.batch([shown[row] for row in rows]), labels[rows]
            yield batch, true.to(model.mean.device), rng.random() < _REGENERATED_SHARE

    def terms(given: tuple[Batch, Tensor, bool]) -> dict[str, Tensor]:
        batch, true, regenerated = given
        seen, logits = model(batch)
        label = {"label": _LABEL_WEIGHT * nn.functional.cross_entropy(logits, true)}
        return label | losses(model.network, batch, LossWeights(), seen) if regenerated else label

    count = sum(1 for _ in similar_batches([cut for cut, _ in pairs], rng))
    fit("labels", model, batches, terms, Schedule(epochs, count, 3e-3), log)
