"""Loss curves from losses.jsonl: as text for a terminal, and as a picture."""

import io
import json
import math
from collections import defaultdict
from pathlib import Path

import numpy as np

Curves = dict[tuple[str, str], list[float]]  # by stage and term: a value for each epoch

_BARS = "▁▂▃▄▅▆▇█"
_COLUMNS = 3


def read_curves(log: Path) -> Curves:
    curves: Curves = defaultdict(list)
    for line in log.read_text(encoding="utf-8").splitlines():
        terms = json.loads(line)
        stage, _ = terms.pop("stage"), terms.pop("epoch")
        for term, value in terms.items():
            curves[stage, term].append(value)
    return curves


def sparkline(values: list[float], width: int = 24) -> str:
    means = [part.mean() for part in np.array_split(_shares(values), min(width, len(values)))]
    return "".join(_BARS[round(share * (len(_BARS) - 1))] for share in means)


def svg(curves: Curves) -> str:
    """One small chart for each term, on a scale of its own."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    rows, out = math.ceil(len(curves) / _COLUMNS), io.StringIO()
    figure = Figure(figsize=(4 * _COLUMNS, 2.4 * rows), layout="constrained")
    for place, ((stage, term), values) in enumerate(curves.items(), 1):
        chart = figure.add_subplot(rows, _COLUMNS, place, title=stage, xlabel="epoch", ylabel=term)
        chart.plot(range(1, len(values) + 1), values, marker=".")
    with rc_context({"svg.fonttype": "none"}):  # so that its text can be searched
        figure.savefig(out, format="svg")
    return out.getvalue()


def _shares(values: list[float]) -> np.typing.NDArray[np.float64]:
    return np.asarray((np.array(values) - min(values)) / (max(values) - min(values) or 1))
