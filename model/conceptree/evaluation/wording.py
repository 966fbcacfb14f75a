"""Measures of what a tree says, from the stems of its captions."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

from conceptree.cooking.kitchen import things
from conceptree.core.hierarchy import TimedText
from conceptree.language.english import stems
from conceptree.language.tokens import stem

_NEAR, _WITHIN_EARSHOT = 5.0, 20.0  # seconds


def word_f1(found: str, true: str) -> float:
    ours, theirs = _stems(found), _stems(true)
    return 2 * len(ours & theirs) / max(len(ours) + len(theirs), 1)


def action_f1(found: Sequence[TimedText], true: Sequence[TimedText]) -> float:
    """Actions are matched one to one for the greatest total word F1, if they are near in time."""
    gains = np.array(
        [[word_f1(a.text, b.text) * (_apart(a, b) <= _NEAR) for b in true] for a in found]
    ).reshape(len(found), len(true))
    total = gains[linear_sum_assignment(gains, maximize=True)].sum()
    return float(200 * total / max(len(found) + len(true), 1))


def is_told(true: TimedText, found: Sequence[TimedText]) -> bool:
    """Whether the actions found near it in time have more than half of its stems."""
    near = _stems(" ".join(each.text for each in found if _apart(true, each) <= _NEAR))
    return 2 * len(_stems(true.text) & near) > len(_stems(true.text))


def unsupported(caption: TimedText, sources: Sequence[TimedText]) -> bool:
    """Whether it has a thing that no source names near it in time."""
    near = " ".join(each.text for each in sources if _apart(caption, each) <= _WITHIN_EARSHOT)
    return bool(things(caption.text) - stems(near))


def _stems(text: str) -> frozenset[str]:
    """With the verbs that `topics` takes for fillers, since here they are what is done."""
    return stems(text) | {stem(x) for x in text.lower().split() if x in ("add", "put", "take")}


def _apart(a: TimedText, b: TimedText) -> float:
    return max(a.start - b.end, b.start - a.end)
