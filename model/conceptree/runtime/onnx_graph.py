"""An ONNX graph, written node by node, with matrix products in 8 bits."""

from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from onnx.external_data_helper import set_external_data

FUSED = "com.microsoft"
# Seven bits: without VNNI, x86 adds pairs of 8-bit products in 16 bits, which full range overflows.
_LARGEST_WEIGHT = 63
_PAGE = 2**16  # a constant in a file of its own can be mapped into memory from such a boundary

Constant = NDArray[Any] | np.float32


class Graph:
    """Each method adds nodes, and returns the name of their result.

    Given a `store`, large constants are written there at once, and so never held all together.
    """

    def __init__(self, store: tuple[str, BinaryIO] | None = None) -> None:
        self._store = store
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def model(self, inputs: dict[str, tuple[int, list[int | str]]], results: list[str]) -> bytes:
        """`inputs` has each one's TensorProto type and shape."""
        given = [helper.make_tensor_value_info(name, *form) for name, form in inputs.items()]
        outputs = [helper.make_tensor_value_info(x, TensorProto.FLOAT, None) for x in results]
        model = helper.make_model(
            helper.make_graph(self._nodes, "graph", given, outputs, self._constants),
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)],
            ir_version=8,
        )
        return bytes(model.SerializeToString())

    def exact(self, x: str, matrix: NDArray[Any], bias: NDArray[Any]) -> str:
        return self.op("Add", self.op("MatMul", x, matrix.T), bias)

    def int8(self, x: str, matrix: NDArray[Any], bias: NDArray[Any] | str = "") -> str:
        scales = np.abs(matrix).max(axis=1).clip(min=1e-12) / _LARGEST_WEIGHT
        rounded = np.round(matrix / scales[:, None]).astype(np.int8)
        return self.op("DynamicQuantizeMatMul", x, rounded.T, scales, "", bias, domain=FUSED)

    def op(self, kind: str, *inputs: str | Constant, **attributes: Any) -> str:
        return self.ops(1, kind, *inputs, **attributes)[0]

    def ops(self, count: int, kind: str, *inputs: str | Constant, **attributes: Any) -> list[str]:
        """A node with `count` results."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        results = [f"node{len(self._nodes)}.{number}" for number in range(count)]
        self._nodes.append(helper.make_node(kind, names, results, **attributes))
        return results

    def _constant(self, value: Constant) -> str:
        tensor = numpy_helper.from_array(np.asarray(value), f"constant{len(self._constants)}")
        if self._store and value.nbytes >= _PAGE:
            name, file = self._store
            file.write(bytes(-file.tell() % _PAGE))
            set_external_data(tensor, name, file.tell(), value.nbytes)
            file.write(tensor.raw_data)
            tensor.ClearField("raw_data")
            tensor = TensorProto.FromString(tensor.SerializeToString())  # clearing frees nothing
        self._constants.append(tensor)
        return str(tensor.name)
