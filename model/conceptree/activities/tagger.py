"""A caption's acts and things, from a linear model over its words.

It needs no download and no PyTorch. Its weights are integers, so every machine gives one answer.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conceptree.activities import choices
from conceptree.activities.choices import Choice, Lexicon, Option, Tag, Word
from conceptree.core.once import once

WEIGHTS = Path(__file__).with_suffix(".npz")  # from training.activities
_CLEAR_LEAD = 12  # of one option over the next, where the greatest weight is 127


class Activity(NamedTuple):
    """In dictionary forms, such as ("cut", ("bell pepper", "onion")). There may be no thing."""

    act: str
    things: tuple[str, ...]


@dataclass(frozen=True)
class Tagger:
    features: NDArray[np.uint32]  # in order
    weights: NDArray[np.int8]
    lexicon: Lexicon

    def activities(self, caption: str) -> list[Activity]:
        """Those that the caption is for: "peel and dice two onions" is only (cut, onion)."""
        words = choices.words_of(caption)
        verbs = self._verbs(words) if words else []
        found: dict[str, set[str]] = {}
        for verb, things in self._things(words, verbs).items():
            act = self._best(choices.act_choice(words, verb, things, self.lexicon))
            names = {self._best(choices.thing_choice(words, x, act, self.lexicon)) for x in things}
            act, *implied = act.split(": ")  # "salt the soup" is "add: salt"
            names.update(implied)
            if names or act not in self.lexicon.need_a_thing:
                act = f"do not {act}" if choices.is_denied(words, verb) else act
                found.setdefault(act, set()).update(names)
        return [Activity(act, tuple(sorted(found[act]))) for act in sorted(found)]

    def act_of(self, clause: Sequence[Word]) -> str:
        """What is done in a clause that starts with its verb; that verb, if it is too unclear."""
        choice = choices.act_choice(clause, 0, self._things(clause, [0])[0], self.lexicon)
        scores = self._scores(choice)
        best, *others = np.sort(scores)[::-1]
        clear = not others or best - others[0] >= _CLEAR_LEAD
        return choice.options[int(scores.argmax())].partition(": ")[0] if clear else clause[0].verb

    def thing_of(self, phrase: Sequence[Word]) -> str:
        """The name in a type of what a noun phrase names: "heavy cream" is "cream"."""
        words = [*choices.words_of("add the"), *phrase]
        spans = self._things(words, [0])[0] or [range(2, len(words))]
        span = range(spans[0].start, spans[-1].stop)
        return self._best(choices.thing_choice(words, span, "add", self.lexicon))

    def _verbs(self, words: Sequence[Word]) -> list[int]:
        verbs: list[int] = []
        verb = None
        while (verb := self._best(choices.verb_choice(words, verb))) is not None:
            verbs.append(verb)
        return verbs

    def _things(self, words: Sequence[Word], verbs: Sequence[int]) -> dict[int, list[range]]:
        things: dict[int, list[range]] = {verb: [] for verb in verbs}
        tags: list[Tag] = []
        for at in range(len(words) if verbs else 0):
            verb = choices.verb_of(at, verbs)
            skipped = at in verbs or not words[at].text.replace("'", "").isalnum()
            tags.append("outside" if skipped else self._best(choices.tag_choice(words, verb, tags)))
            if tags[at] != "outside":
                start = things[verb].pop().start if tags[at] == "continues" else at
                things[verb].append(range(start, at + 1))
        return things

    def _best(self, choice: Choice[Option]) -> Option:
        return choice.options[int(self._scores(choice).argmax())]

    def _scores(self, choice: Choice[Option]) -> NDArray[np.int64]:
        places = self.features.searchsorted(choice.features) % len(self.features)
        weights = self.weights[places] * (self.features[places] == choice.features)
        return np.asarray(weights.sum(1), np.int64)

    def save(self, path: Path) -> None:
        lexicon = np.frombuffer(json.dumps(self.lexicon).encode(), np.uint8)
        np.savez_compressed(path, features=self.features, weights=self.weights, lexicon=lexicon)


@once
def shipped_tagger() -> Tagger:
    with np.load(WEIGHTS) as file:
        lexicon = Lexicon(*json.loads(file["lexicon"].tobytes()))
        return Tagger(file["features"], file["weights"], lexicon)
