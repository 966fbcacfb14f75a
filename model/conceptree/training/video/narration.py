"""Spans to learn from in narrated videos: the commentary, aligned to the speech."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conceptree.boundaries import lattice, narration
from conceptree.boundaries.segmenter import LONGEST
from conceptree.core.progress import Progress
from conceptree.datasets.collection import Item
from conceptree.encoders.bridge import Bridge
from conceptree.media.subtitles import read_subtitles
from conceptree.observations import grid
from conceptree.observations.speech import Speech
from conceptree.training.video.corpus import plain
from conceptree.training.video.embeddings import sentence_vectors


class Narrated(NamedTuple):
    speech: Speech
    steps: list[str]
    spans: NDArray[np.float64]  # seconds, one for each step


def align_narrations(items: Sequence[Item], bridge: Bridge, progress: Progress) -> list[Narrated]:
    aligned = []
    for done, item in enumerate(items, 1):
        lines = read_subtitles(item.subtitles) if item.subtitles else []
        steps = [plain(text) for text in item.commentary or []]
        length = item.duration or max((line.end for line in lines), default=0)
        count = grid.cell_count(length)
        if lines and 0 < len(steps) <= count:
            speech = Speech.of(lines, sentence_vectors)
            matches = narration.step_matches(speech, steps, sentence_vectors(steps), bridge)
            evidence = narration.told_evidence(speech, matches, grid.even_spans(0, length, count))
            evidence -= narration.astray(len(steps), count)
            medians = np.full(len(steps), narration.COVERED * count / len(steps))
            guide = lattice.Steps(evidence, lattice.length_prior(medians, 0.5, LONGEST))
            cuts, _ = lattice.guided_consensus(np.zeros((count + 1, LONGEST)), guide)
            aligned.append(Narrated(speech, steps, cuts * length / count))
        progress("aligning speech", done / len(items))
    return aligned
