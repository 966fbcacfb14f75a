import numpy as np
import pytest

from conceptree.runtime.onnx_graph import Graph
from conceptree.runtime.rounding import rounded_rows


def clipped_without_vnni(rows):
    """Whether any activations, of 0 to 255, can overflow a pair's 16 bits."""
    pairs = np.add.reduceat(rows.clip(min=0).astype(int), np.arange(0, rows.shape[1], 2), axis=1)
    return 255 * pairs.max() >= 2**15


@pytest.mark.parametrize("width", [1, 7, 768])
def test_no_pair_of_weights_can_overflow(width):
    matrix = np.random.default_rng(0).normal(size=(200, width)).astype(np.float32)
    matrix[:3] = np.array([1, -1, 0])[:, None]
    rows, scales = rounded_rows(matrix)
    assert not clipped_without_vnni(rows)
    assert not clipped_without_vnni(-rows)
    assert np.abs(rows / scales[:, None] - matrix).max() <= np.abs(matrix).max() / 127


def test_nor_can_a_pair_in_a_graph():
    graph = Graph()
    graph.int8("x", np.ones((2, 4), np.float32))
    assert not clipped_without_vnni(np.frombuffer(graph._constants[0].raw_data, np.int8)[None])
