"""What the marker says of each word, and how words are put to it, in training and in use."""

from collections.abc import Sequence
from typing import Generic, Literal, NamedTuple, TypeVar

from tokenizers import Tokenizer

from conceptree.reading.own.prompts import readable

Value = TypeVar("Value")
Subject = Literal["Speech:", "Actions:"]  # a transcript, or the actions that were read in one
_MOST_TOKENS = 8  # of a word


class Marks(NamedTuple, Generic[Value]):
    """Each is a probability for every word."""

    told: Value  # its sentence tells an action, a caution or something needed
    kept: Value  # the record has this very word
    caution: Value  # its sentence tells a caution
    withdrawn: Value
    advert: Value
    opens: Value  # no record rests on both this word and the one before it
    title: Value  # it is in the name of what is made
    ingredient: Value  # it is in an ingredient's name
    new_ingredient: Value  # it is the first word of one
    step: Value  # it is the first word of a step: of its first action, or of a chapter of talk


def encoded(
    tokenizer: Tokenizer, subject: Subject, words: Sequence[str]
) -> tuple[list[int], list[int]]:
    """The tokens, and for each the word that it belongs to: -1 for the subject's and the last."""
    ids = tokenizer.encode(subject, add_special_tokens=False).ids
    owners = [-1] * len(ids)
    texts = [readable(word) or "-" for word in words]
    for number, word in enumerate(tokenizer.encode_batch(texts, add_special_tokens=False)):
        own = word.ids[:_MOST_TOKENS]
        ids += own
        owners += [number] * len(own)
    return [*ids, *tokenizer.encode("").ids], [*owners, -1]
