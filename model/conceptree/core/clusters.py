"""k-means that survives what videos hold: repeated frames, and fewer frames than clusters."""

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans


def kmeans(
    points: NDArray[np.float32], count: int, random: np.random.Generator, tries: int = 3
) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    """At most `count` centres, and each point's nearest: the best of a few starts."""
    count = min(count, len(np.unique(points.round(4), axis=0)))
    found = KMeans(count, n_init=tries, random_state=int(random.integers(2**31))).fit(points)
    return found.cluster_centers_.astype(np.float32), found.labels_.astype(np.int64)
