"""How ONNX Runtime opens a model."""

from pathlib import Path
from typing import Any

from conceptree.core.cores import cores
from conceptree.core.memory import give_back_memory


def cpu_session(path: Path, *, arena: bool = True) -> Any:
    """Each run takes one core: an input to each core scales better, and never spins idle.

    An `arena` keeps the largest input's memory. Without one, long inputs scatter far more.
    """
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = arena
    return _opened(path, options)


def mapped_session(path: Path) -> Any:
    """For a large model that runs a few times, on every core.

    Its weights are read in place, from the system's cache of the file. Packing them would take
    longer than it saves.
    """
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = cores()
    options.enable_cpu_mem_arena = False
    options.add_session_config_entry("session.disable_prepacking", "1")
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return _opened(path, options)


def _opened(path: Path, options: Any) -> Any:
    import onnxruntime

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
