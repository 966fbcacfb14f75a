"""Loss curves from losses.jsonl: as text for a terminal, and as a picture."""

import json
from collections import defaultdict
from pathlib import Path
from xml.sax.saxutils import escape

import numpy as np

Curves = dict[tuple[str, str], list[float]]  # by stage and term: a value for each epoch

_BARS = "▁▂▃▄▅▆▇█"
_COLUMNS, _WIDTH, _HEIGHT = 3, 300, 170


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
    charts = []
    for index, ((stage, term), values) in enumerate(curves.items()):
        row, column = divmod(index, _COLUMNS)
        xs, ys = np.linspace(55, 285, len(values)), 145 - 100 * _shares(values)
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in zip(xs, ys, strict=True))
        charts.append(
            f'<g transform="translate({column * _WIDTH} {row * _HEIGHT})">'
            f'<text x="55" y="18" fill="#666">{escape(stage)}</text>'
            f'<text x="55" y="33" font-weight="bold">{escape(term)}</text>'
            f'<text x="50" y="49" text-anchor="end">{max(values):.3g}</text>'
            f'<text x="50" y="149" text-anchor="end">{min(values):.3g}</text>'
            f'<text x="285" y="161" text-anchor="end">epoch {len(values)}</text>'
            '<path d="M55 45V145H285" fill="none" stroke="#bbb"/>'
            f'<polyline points="{points}" fill="none" stroke="#1f6feb" stroke-width="2"/></g>'
        )
    size = f'width="{_COLUMNS * _WIDTH}" height="{-(-len(charts) // _COLUMNS) * _HEIGHT}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
        f'<rect width="100%" height="100%" fill="white"/>{"".join(charts)}</svg>\n'
    )


def _shares(values: list[float]) -> np.typing.NDArray[np.float64]:
    return np.asarray((np.array(values) - min(values)) / (max(values) - min(values) or 1))
