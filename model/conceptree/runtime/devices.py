"""The device that each model really runs on, which need not be the chosen one."""

from conceptree.core.once import once
from conceptree.runtime import worker_process
from conceptree.runtime.gpu_fallback import gpu_fault
from conceptree.runtime.loading import on_gpu


def model_devices() -> dict[str, str]:
    """`unhcle` is every checkpoint's own networks. A model not yet loaded is where it will be."""
    chosen = "cuda" if on_gpu() else "cpu"
    devices = dict.fromkeys(("unhcle", "siglip", "whisper", "writer"), chosen)
    return devices | dict.fromkeys([*fallbacks(), "minilm", "parakeet", "titler", "ocr"], "cpu")


def fallbacks() -> dict[str, str]:
    """For each model that should run on the GPU and cannot: why."""
    if on_gpu() and (fault := _gpu_fault()):
        return dict.fromkeys(("whisper", "writer"), fault)
    return dict(worker_process.fallbacks)


@once
def _gpu_fault() -> str:
    return worker_process.Call(gpu_fault, alone=True).result()
