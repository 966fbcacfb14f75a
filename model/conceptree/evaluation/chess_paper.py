"""The paper's label task (section 3.3.4): name a game's opening from UNHCLE's concepts.

The table's names are those of 2016, so the whole network is trained anew on 80% of its games.
The classifier reads the high concepts and nothing else. What OCA observes of a position is the
stem's vector, plus an embedding of the name that the label head sees in it, if any.
"""

import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from conceptree.device import chosen_device
from conceptree.errors import ConceptreeError
from conceptree.evaluation.chess_labels import Lookup, last_names, percent
from conceptree.games.config import Sizes
from conceptree.games.head import LabelHead
from conceptree.games.network import chess_network
from conceptree.progress import silent
from conceptree.training.chess_concepts import (
    Demonstration,
    batch_of,
    sentences_of,
    similar_batches,
)
from conceptree.training.chess_data import Line, by_majority, cut_at_its_name, line_of, table_rows
from conceptree.training.chess_names import train_head
from conceptree.training.loop import Schedule, fit
from conceptree.unhcle.losses import Batch, LossWeights, losses
from conceptree.unhcle.network import UNHCLE, Concepts, Padded, equal_spans, sinusoids
from conceptree.unhcle.vocabulary import Vocabulary

LABELS = 300
_SEEN = 20  # plies of an uncut game that the network is given, whatever its opening
_GROUP = 3  # plies to a low concept


@dataclass(frozen=True)
class _Game:
    whole: Line
    cut: Line  # at the row's opening_ply


class _Example(NamedTuple):
    demonstration: Demonstration
    recognised: Tensor  # (plies,): the class that the label head sees, from 1; 0 for none


class _ConceptClassifier(nn.Module):
    def __init__(self, network: UNHCLE, vocabulary: Vocabulary, classes: int) -> None:
        super().__init__()
        self.network, self.vocabulary, width = network, vocabulary, network.config.width
        self.recognised = nn.Embedding(classes + 1, width, padding_idx=0)
        self.attention = nn.Linear(width, 1)
        self.output = nn.Linear(width, classes)
        self.output.weight.data = 0.1 * self.recognised.weight.data[1:].clone()

    def batch(self, examples: Sequence[_Example]) -> tuple[Batch, Tensor]:
        device, chosen = self.output.weight.device, [each.demonstration for each in examples]
        lengths = torch.tensor([len(each.vectors) for each in chosen])
        low = equal_spans(lengths, (lengths + _GROUP - 1) // _GROUP)
        spans = [values[:count] for values, count in zip(*low, strict=True)]
        batch = batch_of(chosen, spans, self.vocabulary, self.network.config.low_per_high, device)
        return batch, pad_sequence([each.recognised for each in examples], True).to(device)

    def forward(self, batch: Batch, recognised: Tensor) -> tuple[Concepts, Tensor]:
        vectors, lengths = batch.observations
        order = 0.5 * sinusoids(vectors.shape[1], vectors.shape[2], vectors.device)
        observed = Padded(vectors + self.recognised(recognised) + order, lengths)
        seen: Concepts = self.network.oca(observed, batch.spans)
        scores = self.attention(seen.high.values).masked_fill(~seen.high.mask[..., None], -1e4)
        return seen, self.output((scores.softmax(1) * seen.high.values).sum(1))


def label_task(table: Path, seed: int, epochs: int = 3) -> dict[str, object]:
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    games = _commonest(table)
    games = [games[row] for row in rng.permutation(len(games))]
    test, train = games[: len(games) // 5], games[len(games) // 5 :]
    classes = {name: n for n, name in enumerate(sorted({game.cut.name for game in train}))}
    named, sizes = by_majority(game.cut for game in train), Sizes()

    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "losses.jsonl")
        wholes = [game.whole for game in train]
        stem, config, weights = train_head(named, wholes, sizes, 1, rng, log, silent)
        head = LabelHead(config, weights)
        vocabulary = Vocabulary.of(words for name in classes for words in sentences_of(name))
        network = chess_network(sizes, len(vocabulary), stem.requires_grad_(False))
        model = _ConceptClassifier(network, vocabulary, len(classes)).to(chosen_device())
        examples = _examples([*wholes, *(game.cut for game in train)], head, classes)
        _train(model, examples, classes, epochs, rng, log)

    results: dict[str, object] = {"train": len(train), "test": len(test), "labels": len(classes)}
    lookup = Lookup(by_majority((game.cut for game in train), lambda line: tuple(line.moves)))
    names, true = list(classes), [game.cut.name for game in test]
    for way, lines in (("cut", [g.cut for g in test]), ("uncut", [g.whole for g in test])):
        unlabelled = _examples([replace(line, name="") for line in lines], head, classes)
        results[way] = {
            "from_concepts": percent((names[n] for n in _predicted(model, unlabelled)), true),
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


def _examples(lines: Sequence[Line], head: LabelHead, classes: dict[str, int]) -> list[_Example]:
    seen = [line.positions[1 : _SEEN + 1] for line in lines]
    examples = []
    for line, positions, (trail, _) in zip(lines, seen, head.trails(seen), strict=True):
        recognised = torch.zeros(len(positions), dtype=torch.long)
        for reached in trail:
            recognised[reached.ply] = 1 + classes[head.config.names[reached.label]]
        demonstration = Demonstration(head.embed(positions), line.name or None)
        examples.append(_Example(demonstration, recognised))
    return examples


def _train(
    model: _ConceptClassifier,
    examples: Sequence[_Example],
    classes: dict[str, int],
    epochs: int,
    rng: np.random.Generator,
    log: Path,
) -> None:
    demonstrations = [each.demonstration for each in examples]
    labels = torch.tensor([classes[each.name or ""] for each in demonstrations])

    def batches() -> Iterator[tuple[Batch, Tensor, Tensor]]:
        for rows in similar_batches(demonstrations, rng):
            batch, recognised = model.batch([examples[row] for row in rows])
            yield batch, recognised, labels[rows].to(recognised.device)

    def terms(given: tuple[Batch, Tensor, Tensor]) -> dict[str, Tensor]:
        seen, logits = model(*given[:2])
        label = {"label": 5 * nn.functional.cross_entropy(logits, given[2])}
        return losses(model.network, given[0], LossWeights(), seen) | label

    count = sum(1 for _ in similar_batches(demonstrations, rng))
    fit("labels", model, batches, terms, Schedule(epochs, count, 3e-3), log)


@torch.no_grad()
def _predicted(model: _ConceptClassifier, examples: Sequence[_Example]) -> Iterator[int]:
    for at in range(0, len(examples), 256):
        yield from model(*model.batch(examples[at : at + 256]))[1].argmax(1).tolist()
