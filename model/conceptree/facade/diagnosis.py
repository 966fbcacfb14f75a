"""What this machine has, and whether it works. Each check reports rows, and says if all is well."""

import platform
import time
from collections.abc import Callable

from conceptree.core.settings import Settings

Row = Callable[[str, object], None]  # takes a name, and what there is to say of it


def list_models(row: Row) -> None:
    from huggingface_hub import try_to_load_from_cache

    from conceptree.core.checkpoint import find_checkpoint, list_checkpoints
    from conceptree.downloads.hub import REVISIONS
    from conceptree.video.shipped.model import ShippedConfig

    for checkpoint in list_checkpoints():
        row(checkpoint.id, checkpoint.path)
    config = find_checkpoint(None, "video").read_config(ShippedConfig)
    adapters = config.reader.writer if config.reader else None, config.titler
    bases = {adapter.base: adapter.revision for adapter in adapters if adapter}
    for name, revision in (REVISIONS | bases).items():
        here = isinstance(try_to_load_from_cache(name, "model.safetensors", revision=revision), str)
        row("downloaded" if here else "when needed", f"{name} at {revision[:7]}")


def check_engine(row: Row) -> bool:
    """Having none is no fault, unless the settings name one."""
    from conceptree.core.errors import ConceptreeError
    from conceptree.games.engine import find_engine, reviewing

    program = Settings().engine
    try:
        with reviewing(program, {}) as reviewer:
            row("engine", f"{reviewer.name}, at {find_engine(program)}")
    except ConceptreeError as error:
        optional = error.code == "no_engine" and "engine" not in Settings().model_fields_set
        row("engine", error.message if optional else f"FAILED. {error.message}")
        return optional
    return True


def check_devices(row: Row) -> bool:
    import torch

    from conceptree.core.cores import cores
    from conceptree.core.device import chosen_device, cuda_fault, nvidia_driver

    row("CPU", f"{platform.machine()}, {cores()} cores")
    for number in range(torch.cuda.device_count() if torch.cuda.is_available() else 0):
        gpu = torch.cuda.get_device_properties(number)
        size = gpu.total_memory / 2**30
        row(f"GPU {number}", f"{gpu.name}, {size:.0f} GiB, sm_{gpu.major}{gpu.minor}")
    fault, driver = cuda_fault(), nvidia_driver()
    if driver:
        row("NVIDIA driver", driver)
    wasted = bool(fault and (driver or torch.cuda.is_available())) and Settings().device != "cpu"
    if wasted:
        row("CUDA", f"FAILED, so everything runs on the CPU: {fault}.")
    else:
        row("CUDA", f"not used: {fault}" if fault else torch.version.cuda)
    if driver and not torch.version.cuda:
        row("", "For a PyTorch with CUDA, see https://pytorch.org/get-started/locally/")
    row("chosen", f"{chosen_device()} (CONCEPTREE_DEVICE is {Settings().device})")
    return not wasted


def check_language_server(row: Row, run: bool) -> bool:
    settings = Settings()
    if not settings.llm_url:
        row("address", "not set, so nothing is sent anywhere")
        return True
    row("address", settings.llm_url.rpartition("@")[2].partition("?")[0])
    row("model", settings.llm_model or "the server's default")
    row("key", "set" if settings.llm_key else "not set")
    if not run:
        return True
    from conceptree.reading.server.chat import ServerFailed
    from conceptree.reading.server.trial import trial

    began = time.monotonic()
    try:
        sees = trial(settings)
    except ServerFailed as error:
        row("trial", f"FAILED. It {error}.")
        return False
    row("trial", f"ok, in {time.monotonic() - began:.1f} s")
    row("pictures", "taken" if sees else "not taken, so it names no silent step")
    return True


def check_networks(row: Row) -> bool:
    from conceptree.evaluation.checkup import findings
    from conceptree.runtime.devices import fallbacks

    sound = True
    for found in findings():
        difference = (
            "" if found.difference is None else f", {found.difference:.2g} from the CPU's answer"
        )
        outcome = f"FAILED{difference}. {found.fault}" if found.fault else f"ok{difference}"
        row(found.network, f"{found.device:<6}{found.seconds:5.1f} s  {outcome}")
        sound &= not found.fault
    for model, reason in fallbacks().items():
        row(model, f"FAILED on the GPU, and so runs on the CPU. {reason}")
        sound = False
    return sound


def devices_in_use() -> dict[str, str]:
    """Where each model runs in this process."""
    from conceptree.runtime.devices import model_devices

    return model_devices()
