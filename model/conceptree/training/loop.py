"""The optimisation loop that every checkpoint is trained by."""

import json
import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor, nn

from conceptree.errors import ConceptreeError
from conceptree.progress import Progress, silent

AnyBatch = TypeVar("AnyBatch")


@dataclass(frozen=True)
class Schedule:
    """AdamW, with a short warm-up and a cosine decay."""

    epochs: int
    batches_per_epoch: int
    learning_rate: float
    weight_decay: float = 0.01


def fit(
    stage: str,
    module: nn.Module,
    batches: Callable[[], Iterable[AnyBatch]],
    terms: Callable[[AnyBatch], dict[str, Tensor]],
    schedule: Schedule,
    log: Path,
    progress: Progress = silent,
) -> None:
    """Minimise the sum of `terms`, and append each epoch's mean of each to `log` as a JSON line.

    `batches` gives one epoch's batches, already on the module's device.
    """
    parameters = [parameter for parameter in module.parameters() if parameter.requires_grad]
    optimizer = torch.optim.AdamW(
        parameters, schedule.learning_rate, weight_decay=schedule.weight_decay, fused=True
    )
    total = schedule.epochs * schedule.batches_per_epoch
    rate = torch.optim.lr_scheduler.LambdaLR(
        optimizer,
        lambda step: min(1, (step + 1) * 20 / total) * (1 + math.cos(math.pi * step / total)) / 2,
    )
    log.parent.mkdir(parents=True, exist_ok=True)
    module.train()
    for epoch in range(1, schedule.epochs + 1):
        sums: dict[str, float] = defaultdict(float)
        for batch in batches():
            named = terms(batch)
            loss = torch.stack(list(named.values())).sum()
            if not loss.isfinite():
                raise ConceptreeError("diverged", f"The loss in {stage} is no longer a number.")
            optimizer.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(parameters, 1.0)
            optimizer.step()
            rate.step()
            for name, value in named.items():
                sums[name] += value.item()
            progress(stage, min(1.0, rate.last_epoch / total))
        means = {name: round(value / schedule.batches_per_epoch, 4) for name, value in sums.items()}
        with log.open("a", encoding="utf-8") as file:
            print(json.dumps({"stage": stage, "epoch": epoch, **means}), file=file)
    module.eval()
