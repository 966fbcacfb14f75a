"""How ONNX Runtime opens a model."""

from pathlib import Path
from typing import Any

from conceptree.core.memory import give_back_memory


def cpu_session(path: Path, *, arena: bool = True) -> Any:
    """Each run takes one core: an input to each core scales better, and never spins idle.

    An `arena` keeps the largest input's memory. Without one, long inputs scatter far more.
    """
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = arena
    options.enable_mem_pattern = False  # which would take a new block for each length of input
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def run_and_release(session: Any, inputs: dict[str, Any]) -> Any:
    """For long inputs of many lengths, under which an arena would keep on growing."""
    import onnxruntime

    options = onnxruntime.RunOptions()
    options.add_run_config_entry("memory.enable_memory_arena_shrinkage", "cpu:0")
    outputs = session.run(None, inputs, options)
    give_back_memory()
    return outputs
