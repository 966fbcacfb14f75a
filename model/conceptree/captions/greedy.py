"""A collection's own words, in any language, and CIR's likeliest sentence in them."""

import torch
from torch import Tensor

from conceptree.core.hierarchy import Level
from conceptree.unhcle.network import WordRegeneration
from conceptree.unhcle.vocabulary import END, PAD, START, UNKNOWN, Vocabulary

_PUNCTUATION = '.,;:!?"“”«»()[]。、！？'


def words_of(sentence: str) -> list[str]:
    return [bare for word in sentence.lower().split() if (bare := word.strip(_PUNCTUATION))]


def tell(
    cir: WordRegeneration, vocabulary: Vocabulary, concepts: Tensor, level: Level, longest: int
) -> list[str]:
    """A caption for each of (n, width) concepts: the likeliest word at every step."""
    word, hidden = torch.full((len(concepts),), START, device=concepts.device), None
    ended, told = torch.zeros_like(word, dtype=torch.bool), []
    for place in range(longest):
        outputs, hidden = cir(concepts, level, word[:, None], hidden)
        logits = cir.logits(outputs[:, 0])
        logits[:, [PAD, START, UNKNOWN, *([] if place else [END])]] = -torch.inf
        word = logits.argmax(1).masked_fill(ended, END)
        ended = word == END
        told.append(word)
        if ended.all():
            break
    return [" ".join(vocabulary.decode(row)) for row in torch.stack(told, dim=1).tolist()]
