"""Sequences of unequal lengths, as one batch."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from conceptree.unhcle.network import Padded
from conceptree.unhcle.vocabulary import Vocabulary


def padded(sequences: Sequence[Tensor], device: torch.device) -> Padded:
    lengths = torch.tensor([len(each) for each in sequences], device=device)
    return Padded(pad_sequence(list(sequences), batch_first=True).to(device), lengths)


def padded_sentences(
    items: Sequence[Sequence[Sequence[str]]], vocabulary: Vocabulary, device: torch.device
) -> Padded:
    """(items, sentences, words), as a Batch holds its commentary."""
    numbers = [torch.tensor(vocabulary.encode(sentence)) for item in items for sentence in item]
    return padded(torch.split(pad_sequence(numbers, batch_first=True), [*map(len, items)]), device)
