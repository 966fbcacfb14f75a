"""CIR's likeliest sentences for one concept."""

import torch
from torch import Tensor

from conceptree.core.hierarchy import Level
from conceptree.unhcle.network import WordRegeneration
from conceptree.unhcle.vocabulary import END, PAD, START, UNKNOWN


def likeliest(
    cir: WordRegeneration, concept: Tensor, level: Level, allowed: Tensor, count: int, longest: int
) -> list[list[int]]:
    """By beam search among the `allowed` words, with the best mean log likelihood first."""
    allowed = allowed.clone()
    allowed[[PAD, START, UNKNOWN]], allowed[END] = False, True
    words = torch.full((1, 1), START, device=concept.device)
    totals, hidden, ended = concept.new_zeros(1), None, list[tuple[float, list[int]]]()
    for size in range(1, longest + 2):
        outputs, hidden = cir(concept.expand(len(words), -1), level, words[:, -1:], hidden)
        scores = totals[:, None] + cir.logits(outputs[:, 0]).log_softmax(1)
        if size > 1:
            ended += zip((scores[:, END] / size).tolist(), words[:, 1:].tolist(), strict=True)
        scores[:, ~allowed] = scores[:, END] = -torch.inf
        totals, best = scores.flatten().topk(min(count, int(scores.isfinite().sum())))
        if not len(best):
            break
        rows = best // scores.shape[1]
        words, hidden = (
            torch.cat([words[rows], best[:, None] % scores.shape[1]], 1),
            hidden[:, rows],
        )
    return [sentence for _, sentence in sorted(ended, reverse=True)[:count]]
