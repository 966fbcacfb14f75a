"""Our own reader's part of a checkpoint."""

from pydantic import BaseModel
from torch import nn

from conceptree.reading.own.adapter import Adapter, AdapterConfig
from conceptree.reading.own.marks import Marks


class ReaderConfig(BaseModel):
    marker: AdapterConfig
    writer: AdapterConfig
    # The terms that its labels often have though they were not said: in records, and in titles.
    supplied: list[str]
    general: list[str]
    usual: list[str] = []  # the types that its labels' titles often have


class MarkerWeights(nn.Module):
    """An adapter over T5's encoder, and the layer that reads each token's marks from it."""

    def __init__(self, config: AdapterConfig) -> None:
        super().__init__()
        self.adapter = Adapter(config)
        width = next(iter(config.layers.values()))[0]
        self.head = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, len(Marks._fields)))


class ReaderWeights(nn.Module):
    def __init__(self, config: ReaderConfig) -> None:
        super().__init__()
        self.config = config
        self.marker, self.writer = MarkerWeights(config.marker), Adapter(config.writer)
