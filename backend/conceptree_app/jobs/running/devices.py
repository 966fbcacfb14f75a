"""Each model's device in a worker, and how its row in the database holds them."""

Devices = dict[str, str]
NETWORKS = "unhcle"  # the checkpoints' own, whose device counts as the worker's
ON_CPU: Devices = dict.fromkeys(
    (NETWORKS, "siglip", "minilm", "parakeet", "whisper", "writer", "titler", "ocr"), "cpu"
)


def packed(devices: Devices) -> str:
    """The worker's device, then the models that are on the CPU instead: "cuda whisper ocr"."""
    own = devices[NETWORKS]
    return " ".join([own, *(model for model, device in devices.items() if device != own)])


def unpacked(text: str | None) -> Devices:
    own, *on_cpu = (text or "cpu").split()
    return {model: "cpu" if model in on_cpu else own for model in ON_CPU}
