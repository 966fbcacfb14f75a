from functools import partial

import numpy as np
import pytest
from onnx import TensorProto, helper, numpy_helper

from conceptree.encoders import frames, siglip, siglip_int8

WEIGHT = np.float32([1.5])


def tiny_model(weights_file):
    node = helper.make_node("Constant", [], ["y"], value=numpy_helper.from_array(WEIGHT))
    output = helper.make_tensor_value_info("y", TensorProto.FLOAT, [1])
    graph, versions = helper.make_graph([node], "tiny", [], [output]), [helper.make_opsetid("", 17)]
    return helper.make_model(graph, opset_imports=versions, ir_version=8).SerializeToString()


@pytest.mark.parametrize(
    "damage",
    [lambda whole: whole[:20], lambda whole: whole.replace(WEIGHT.tobytes(), bytes(4))],
    ids=["cut short", "a changed weight"],
)
def test_a_damaged_model_is_converted_again(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("CONCEPTREE_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(siglip, "folder", lambda: tmp_path)
    monkeypatch.setattr(siglip_int8, "build", tiny_model)
    load = partial(frames._session, frames._PICTURES)
    load()
    [path] = tmp_path.rglob("*.onnx")
    path.write_bytes(damage(path.read_bytes()))
    assert load().run(None, {})[0] == WEIGHT

    monkeypatch.delattr(siglip_int8, "build")  # a sound one is not converted again
    assert load().run(None, {})[0] == WEIGHT
