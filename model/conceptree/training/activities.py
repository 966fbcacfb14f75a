"""Fit the tagger that gives concepts their types: python -m conceptree.training.activities FILE...

Each line of a file is a caption with its labels, as model/types/README.md describes them.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array

from conceptree.activities import choices
from conceptree.activities.choices import Choice, Lexicon, Tag, Word
from conceptree.activities.tagger import WEIGHTS, Tagger

_MARK = re.compile(r"([{\[])([^>\]}]+)(?:>([^\]}]+))?[\]}]")
_DECAY = 0.1  # of the squared weights, against the summed loss
_ITERATIONS = 150
# An act that is told this often, and so seldom with no thing, says nothing without one.
_OFTEN, _SELDOM = 10, 0.03


class Labelled(NamedTuple):
    words: list[Word]
    acts: dict[int, str]  # by their verbs' places
    things: dict[range, str]

    def things_of(self, verb: int) -> list[range]:
        return [x for x in self.things if choices.verb_of(x.start, list(self.acts)) == verb]


def read_labelled(line: str) -> Labelled:
    """From such as "{dice>cut} two [onions]"."""
    words = choices.words_of(_MARK.sub(r"\2", line))
    labelled = Labelled(words, {}, {})
    for mark in _MARK.finditer(line):
        start = len(choices.words_of(_MARK.sub(r"\2", line[: mark.start()])))
        span = range(start, start + len(choices.words_of(mark[2])))
        if mark[1] == "{":
            labelled.acts[start] = mark[3] or words[start].verb
        else:
            labelled.things[span] = mark[3] or choices.own_name(words, span)
    return labelled


def fit(captions: Sequence[Labelled]) -> Tagger:
    """Multinomial logistic regression, with one weight for each feature of a right option."""
    lexicon = _lexicon(captions)
    met = chain(
        *(_choices(caption, lexicon) for caption in captions),
        *(_places(caption, caption.words) for caption in _with_longer_lists(captions)),
    )
    asked = [
        (choice.features, choice.options.index(right))
        for choice, right in met
        if len(choice.options) > 1
    ]
    known = np.unique(np.concatenate([features[right] for features, right in asked]))
    known = known[known != 0]  # which pads a row
    options = _counts([row for features, _ in asked for row in features], known)
    sizes = np.array([len(features) for features, _ in asked])
    firsts = np.cumsum(sizes) - sizes
    rights = firsts + [right for _, right in asked]

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = options @ weights
        totals = np.logaddexp.reduceat(scores, firsts)
        errors = np.exp(scores - np.repeat(totals, sizes))
        errors[rights] -= 1
        value = totals.sum() - scores[rights].sum() + _DECAY / 2 * weights @ weights
        return value, options.T @ errors + _DECAY * weights

    steps = {"maxiter": _ITERATIONS}
    weights = minimize(loss, np.zeros(len(known)), jac=True, method="L-BFGS-B", options=steps).x
    rounded = np.round(127 * weights / np.abs(weights).max()).astype(np.int8)
    return Tagger(known[rounded != 0], rounded[rounded != 0], lexicon)


def _with_longer_lists(captions: Sequence[Labelled]) -> Iterator[Labelled]:
    """ "Add salt to the pan" as "add salt and butter to the pan", with another caption's thing."""
    joins = choices.words_of("and")
    simple = [x for x in captions if len(x.acts) == 1 and x.things and 0 in x.acts]
    for other, caption in pairwise(simple):
        end, borrowed = [*caption.things][-1].stop, next(iter(other.things))
        added = [*joins, *other.words[borrowed.start : borrowed.stop]]
        things = caption.things | {range(end + 1, end + len(added)): other.things[borrowed]}
        if end == len(caption.words) or choices.is_grammar(caption.words[end]):
            yield Labelled(caption.words[:end] + added + caption.words[end:], caption.acts, things)
        if end == len(caption.words):  # a verb after "and" is no part of the list
            yield caption._replace(words=[*caption.words, *joins, other.words[0]])


def _counts(rows: Sequence[NDArray[np.uint32]], known: NDArray[np.uint32]) -> csr_array:
    """(rows, known): how often each row has each known feature."""
    features = np.concatenate(rows)
    row_of = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    columns = known.searchsorted(features) % len(known)
    kept = known[columns] == features
    return csr_array((np.ones(kept.sum()), (row_of[kept], columns[kept])), (len(rows), len(known)))


def _choices(caption: Labelled, lexicon: Lexicon) -> Iterator[tuple[Choice[Any], object]]:
    """Each choice that the tagger meets on its way to the right answer, and the right option."""
    words = caption.words
    for verb, act in caption.acts.items():
        yield choices.act_choice(words, verb, caption.things_of(verb), lexicon), act
        for thing in caption.things_of(verb):
            yield choices.thing_choice(words, thing, act, lexicon), caption.things[thing]
    yield from _places(caption, words)
    # Again with its verbs or its things unheard of, so that grammar alone can find them.
    for unknown in (caption.acts, [at for thing in caption.things for at in thing]):
        masked = (Word("?", x.kind, "?", "?") if n in unknown else x for n, x in enumerate(words))
        yield from _places(caption, list(masked)) if unknown else ()


def _places(caption: Labelled, words: list[Word]) -> Iterator[tuple[Choice[Any], object]]:
    verbs = list(caption.acts)
    for previous, verb in zip([None, *verbs], [*verbs, None], strict=True):
        yield choices.verb_choice(words, previous), verb
    tags: list[Tag] = ["outside"] * len(words)
    for thing in caption.things:
        for at in thing:
            tags[at] = "begins" if at == thing.start else "continues"
    for at in range(len(words) if verbs else 0):
        if at not in verbs:
            yield choices.tag_choice(words, choices.verb_of(at, verbs), tags[:at]), tags[at]


def _lexicon(captions: Iterable[Labelled]) -> Lexicon:
    acts: dict[str, Counter[str]] = defaultdict(Counter)
    things: dict[str, Counter[str]] = defaultdict(Counter)
    told, alone = Counter[str](), Counter[str]()
    for caption in captions:
        for verb, act in caption.acts.items():
            acts[caption.words[verb].verb][act] += 1
            told[act] += 1
            alone[act] += not caption.things_of(verb)
        for thing, name in caption.things.items():
            if (own := choices.own_name(caption.words, thing)) != name:
                things[own][name] += 1
    commonest_first = (
        {word: [name for name, _ in names.most_common()] for word, names in sorted(table.items())}
        for table in (acts, things)
    )
    needy = sorted(act for act, n in told.items() if n >= _OFTEN and alone[act] < _SELDOM * n)
    return Lexicon(next(commonest_first), next(commonest_first), needy)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    lines = [x for file in arguments.files for x in file.read_text("utf-8").splitlines()]
    fit([read_labelled(line) for line in lines]).save(arguments.out)
    print(f"Fitted to {len(lines)} captions: {arguments.out}")


if __name__ == "__main__":
    main()
