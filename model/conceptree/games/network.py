"""UNHCLE for chess: the one network, with a stem that reads board planes."""

from torch import Tensor, nn

from conceptree.games.config import Sizes
from conceptree.games.positions import FEATURES
from conceptree.unhcle.network import UNHCLE, NetworkConfig

# The length of an observation. Unit vectors would be too close for soft-DTW's gamma of 1.
SCALE = 4.0


class PositionStem(nn.Module):
    """(..., 15 * 8 * 8) planes -> (..., width). head.embed is the same in NumPy, less SCALE."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.hidden = nn.Linear(FEATURES, sizes.hidden)
        self.output = nn.Linear(sizes.hidden, sizes.width)

    def forward(self, planes: Tensor) -> Tensor:
        return SCALE * nn.functional.normalize(self.output(self.hidden(planes).relu()), dim=-1)


def chess_network(sizes: Sizes, vocabulary_size: int, stem: PositionStem) -> UNHCLE:
    """COR regenerates the stem's vectors, as it does the frozen encoder's for a video."""
    config = NetworkConfig(
        observation_dim=sizes.width,
        vocabulary_size=vocabulary_size,
        dropout=0.0,
        anchored=True,
        **sizes.model_dump(exclude={"hidden"}),
    )
    return UNHCLE(config, stem)
