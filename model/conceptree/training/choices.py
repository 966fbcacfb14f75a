"""What the command line offers, apart from the code that needs torch."""

from typing import Literal

Preset = Literal[
    "collection", "chess", "video", "reader", "titler", "grouper", "paper", "paper-small"
]
PaperPreset = Literal["paper", "paper-small"]
Experiment = Literal["baselines", "commentary", "frames", "ablations", "ordering"]
