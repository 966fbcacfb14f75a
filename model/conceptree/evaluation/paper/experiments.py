"""The paper's experiments. Each gives Markdown tables, with the published figure in each row."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from conceptree.boundaries.change_points import kernel_split
from conceptree.evaluation.baselines import clustered_split, equal_split, random_split
from conceptree.evaluation.intervals import difference, estimate
from conceptree.evaluation.paper import ordering
from conceptree.evaluation.paper.study import Found, Study
from conceptree.evaluation.paper.supervised import GRUSeg, GRUSupervised
from conceptree.evaluation.scores import Table, lead, mean_count, measure, scores
from conceptree.evaluation.tables import markdown
from conceptree.training.choices import Experiment
from conceptree.unhcle.variants import VARIANTS, VariantName

# The paper's TW-IoU on YouCook2, trimmed, in the authors' form: high concepts, then low ones.
_PUBLISHED: dict[tuple[VariantName, int], tuple[float, ...]] = {
    ("unhcle-commentary", 200): (47.4, 59.7),
    ("unhcle", 200): (37.4, 58.7),
    ("unhcle", 64): (33.4, 34.0),
    ("unhcle", 32): (13.1, 12.7),
    ("no-low-alignment", 200): (18.9, 28.7),
    ("direct", 200): (20.3, 28.6),
    ("flat-commentary", 200): (14.8,),
    ("flat", 200): (14.4,),
}


class Row(NamedTuple):
    method: str
    table: Table
    equal: Table  # an equal split of each video into as many spans
    published: float | None


def baselines(study: Study) -> str:
    random = np.random.default_rng(study.seed)
    sizes = study.setup.network
    few, many = sizes.high_concepts, sizes.high_concepts * sizes.low_per_high
    plain = partial(_row, study)
    clustering = study.untrained(lambda seen: clustered_split(seen, few, random))
    rows = [
        plain("Random", study.untrained(lambda seen: random_split(seen.length, few, random)), 28.2),
        plain("EqualDiv", study.untrained(lambda seen: equal_split(seen.length, few)), 31.7),
        plain("Clustering", clustering, 32.2),
        plain(f"Kernel, {few} spans", study.untrained(lambda seen: kernel_split(seen, few))),
        plain(f"Kernel, {many} spans", study.untrained(lambda seen: kernel_split(seen, many))),
        plain("GRU-supervised", study.supervised(GRUSupervised), 22.8),
        plain("GRU_Seg", study.supervised(GRUSeg), 53.1),
    ]
    flat, told_flat, (high, low), (told_high, told_low) = (
        _network_rows(study, variant)
        for variant in ("flat", "flat-commentary", "unhcle", "unhcle-commentary")
    )
    claims = [(high, flat[0]), (high, rows[2]), (high, rows[3]), (low, rows[4]), (low, rows[6])]
    for row in (high, low, told_high, told_low):
        claims.append((row, Row("an equal split of its count", row.equal, row.equal, None)))
    return _report([*rows, *flat, *told_flat, high, low, told_high, told_low], claims)


def commentary(study: Study) -> str:
    told = _network_rows(study, "unhcle-commentary") + _network_rows(study, "flat-commentary")
    mute = _network_rows(study, "unhcle") + _network_rows(study, "flat")
    return _report(mute + told, list(zip(told, mute, strict=True)))


def frames(study: Study) -> str:
    full, *fewer = (_network_rows(study, "unhcle", count) for count in (200, 64, 32))
    return _against(full, fewer)


def ablations(study: Study) -> str:
    others = [_network_rows(study, "direct"), _network_rows(study, "no-low-alignment")]
    return _against(_network_rows(study, "unhcle"), others)


def visual_ordering(study: Study) -> str:
    known, new = ([video.seen for video in part] for part in (study.training, study.validation))

    def judged(variant: VariantName) -> ordering.Counts:
        model, log = study.network(variant), study.log(f"ordering-{variant}")
        return ordering.judge_order(model, known, new, study.seed, log, study.progress)

    ours, flat, measures = judged("unhcle"), judged("flat"), (ordering.accuracy, ordering.f1)
    rows = [
        [name, *(f"{estimate(counts, each)}" for each in measures), published]
        for name, counts, published in [
            ('Always "shuffled"', np.zeros_like(ours), ""),
            ("FLAT", flat, "2.1"),
            ("UNHCLE", ours, "14.9"),
        ]
    ]
    rows.append(["UNHCLE less FLAT", *(f"{difference(ours, flat, m):+}" for m in measures), ""])
    return markdown(["Concepts", "Accuracy", "F1", "Paper's F1"], rows)


EXPERIMENTS: dict[Experiment, Callable[[Study], str]] = {
    "baselines": baselines,
    "commentary": commentary,
    "frames": frames,
    "ablations": ablations,
    "ordering": visual_ordering,
}


def _row(study: Study, method: str, found: Found, published: float | None = None) -> Row:
    true = [video.true for video in study.validation]
    equal = [
        equal_split(video.seen.length, len(spans))
        for video, spans in zip(study.validation, found, strict=True)
    ]
    return Row(method, measure(found, true), measure(equal, true), published)


def _network_rows(study: Study, variant: VariantName, frames: int | None = None) -> list[Row]:
    """As in the paper, both levels are scored against the same true steps."""
    found = study.unhcle(variant, frames)
    title = VARIANTS[variant].title + (f", {frames} frames" if frames else "")
    published = _PUBLISHED[variant, frames or 200]
    names = [f"{title}, {level}" for level in found] if len(published) > 1 else [title]
    return [_row(study, *row) for row in zip(names, found.values(), published, strict=False)]


def _against(whole: list[Row], others: Sequence[list[Row]]) -> str:
    claims = [pair for other in others for pair in zip(whole, other, strict=True)]
    return _report([*whole, *(row for other in others for row in other)], claims)


def _report(rows: Sequence[Row], claims: Sequence[tuple[Row, Row]]) -> str:
    shown = {"SODA_d": "soda_d", "TW-IoU": "tw_iou", "Authors' TW-IoU": "tw_iou_authors"}
    figures = []
    for row in rows:
        own, equal = scores(row.table), scores(row.equal)
        cells = [
            cell
            for name in shown.values()
            for cell in (f"{getattr(own, name)}", f"{getattr(equal, name).value:.1f}")
        ]
        figures.append(
            [row.method, f"{mean_count(row.table):.1f}", *cells, f"{row.published or ''}"]
        )
    leads = []
    for first, second in claims:
        ahead = lead(first.table, second.table)
        gap = (
            f"{first.published - second.published:+.1f}"
            if first.published and second.published
            else ""
        )
        cells = [f"{getattr(ahead, name):+}" for name in shown.values()]
        leads.append([first.method, second.method, *cells, gap])
    header = ["Method", "Spans", *(cell for title in shown for cell in (title, "Equal")), "Paper"]
    return (
        f"{markdown(header, figures)}\n\n{markdown(['This', 'Less this', *shown, 'Paper'], leads)}"
    )
