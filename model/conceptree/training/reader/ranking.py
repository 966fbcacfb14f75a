"""Teaching the writer to prefer its better answers, where several have been graded.

A prompt's answers are laid end to end, and each attends only to itself. So the prompt is read once.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from conceptree.training.reader.base import Base
from conceptree.training.reader.pairs import Graded


class Rivals(NamedTuple):
    """A batch. Each prompt's first answer is the labeller's."""

    prompts: Tensor  # (prompts, tokens)
    answers: Tensor  # (prompts, tokens)
    owners: Tensor  # the number of each token's answer, from 1; 0 for padding
    worths: Tensor  # (prompts, answers), with -1 for padding

    @classmethod
    def of(cls, base: Base, rows: Sequence[Graded]) -> Self:
        columns: tuple[list[Tensor], ...] = [], [], [], []
        for (prompt, answer), rivals in rows:
            asked, *each = (x.ids for x in base.tokenizer.encode_batch([prompt, answer, *rivals]))
            tokens, owners = zip(
                *((x, n) for n, own in enumerate(each, 1) for x in own), strict=True
            )
            row = asked, tokens, owners, [1.0, *rivals.values()]
            for column, values in zip(columns, row, strict=True):
                column.append(torch.tensor(values))
        padded = zip(columns, (0, 0, 0, -1), strict=True)
        return cls(*(pad_sequence(x, True, value).to(base.device) for x, value in padded))


def ranking_terms(base: Base, batch: Rivals) -> dict[str, Tensor]:
    """The labeller's words' surprise, and minus the log of the worth expected among the rivals."""
    prompts, answers, owners, worths = batch
    goes_on = owners.diff(prepend=torch.zeros_like(owners[:, :1])) == 0
    given = answers.roll(1, 1) * goes_on  # each answer starts from the padding token
    seen = (owners[:, :, None] == owners[:, None]).tril()
    mask = torch.where(seen, 0, torch.finfo(torch.bfloat16).min / 2)[:, None]
    with base.precision():
        read = base.model.encoder(prompts, attention_mask=prompts > 0)[0]
        states = base.model.decoder(given, mask, read, prompts > 0, use_cache=False)[0]
        logits = base.model.lm_head(states[owners > 0])
    surprises = torch.zeros_like(answers, dtype=torch.float32).masked_scatter(
        owners > 0, cross_entropy(logits.float(), answers[owners > 0], reduction="none")
    )
    totals = surprises.new_zeros(len(worths), 1 + worths.shape[1]).scatter_add(1, owners, surprises)
    shares = (-totals[:, 1:]).masked_fill(worths < 0, -torch.inf).log_softmax(1)
    expected = (shares + worths.clamp(min=0).log()).logsumexp(1)
    return {"words": surprises[owners == 1].mean(), "ranking": -expected.mean()}
