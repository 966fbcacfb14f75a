"""Between a torch module and the arrays that a checkpoint holds."""

import torch
from torch import nn

from conceptree.core.checkpoint import Checkpoint, Weights
from conceptree.core.errors import ConceptreeError


def half_weights(module: nn.Module) -> Weights:
    """In half precision, which halves the file. They are widened again on loading."""
    return {
        name: (tensor.half() if tensor.is_floating_point() else tensor).cpu().numpy()
        for name, tensor in module.state_dict().items()
    }


def load_weights(module: nn.Module, weights: Weights, checkpoint: Checkpoint) -> None:
    try:
        module.load_state_dict({name: torch.from_numpy(array) for name, array in weights.items()})
    except RuntimeError as error:
        raise ConceptreeError(
            "bad_checkpoint", f"The weights in {checkpoint.name} do not fit its config."
        ) from error
