"""The optimisation loop that every checkpoint is trained by."""

import json
import logging
import math
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor, nn

from conceptree.core.errors import ConceptreeError
from conceptree.core.progress import Progress, silent
from conceptree.training import processes, resume

AnyBatch = TypeVar("AnyBatch")


@dataclass(frozen=True)
class Schedule:
    """AdamW, with a short warm-up, a cosine decay and clipped gradients, unless `plain`."""

    epochs: int
    batches_per_epoch: int
    learning_rate: float
    weight_decay: float = 0.01
    plain: bool = False  # the paper's way: a constant rate, and no clipping
    batches_per_step: int = 1  # their gradients are averaged, so a large batch needs little memory

    def rate(self, step: int, steps: int) -> float:
        if self.plain:
            return self.learning_rate
        share = min(1, (step + 1) * 20 / steps) * (1 + math.cos(math.pi * step / steps)) / 2
        return self.learning_rate * share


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

    `batches` gives one epoch's batches, already on the module's device. Under torchrun every
    process draws the same ones, and they share each step's out. A resumed run draws the finished
    ones again without training on them, which puts the caller's random generator where it was.
    """
    descent = _Descent(module, schedule)
    share = max(schedule.batches_per_step, processes.count())
    total = schedule.epochs * math.ceil(schedule.batches_per_epoch / share)
    state_file = resume.next_state_file()
    position, saved = resume.read(state_file)
    save_at = _next_save(0)

    def save() -> float:
        began = time.monotonic()
        if state_file and not processes.rank():
            resume.save(state_file, module, descent.optimizer, position)
        return _next_save(time.monotonic() - began)

    log.parent.mkdir(parents=True, exist_ok=True)
    processes.copy_first(module)
    module.train()
    step = 0
    for epoch in range(1, schedule.epochs + 1):
        for group in _groups(batches(), share):
            step += 1
            if step > position.steps:
                named = descent.step(stage, terms, group, step, schedule.rate(step - 1, total))
                position.steps = step
                for name, value in named.items():
                    position.sums[name] = position.sums.get(name, 0.0) + value
                if time.monotonic() > save_at:
                    save_at = save()
            elif step == position.steps:
                resume.restore(saved, module, descent.optimizer)
                saved.clear()
                logging.getLogger(__name__).info("%s: resumed in epoch %d", stage, epoch)
            progress(stage, min(1.0, step / total))
        if epoch > len(position.lines):
            count = schedule.batches_per_epoch
            means = {name: round(value / count, 4) for name, value in position.sums.items()}
            position.lines.append(json.dumps({"stage": stage, "epoch": epoch, **means}))
            position.sums = {}
            logging.getLogger(__name__).info(
                "%s: epoch %d of %d, loss %.4g", stage, epoch, schedule.epochs, sum(means.values())
            )
        with log.open("a", encoding="utf-8") as file:
            print(position.lines[epoch - 1], file=file)
    processes.copy_first(module)  # each process has kept running statistics of its own
    save()
    module.eval()


def half_precision(device: torch.device) -> torch.dtype | None:
    """The type that mixed precision computes in, or None for full precision."""
    if device.type != "cuda":
        return None
    native = torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.bfloat16 if native else torch.float16


class _Descent:
    def __init__(self, module: nn.Module, schedule: Schedule) -> None:
        self.parameters = [each for each in module.parameters() if each.requires_grad]
        self.device, self.clip = self.parameters[0].device, not schedule.plain
        self.optimizer = torch.optim.AdamW(
            self.parameters, schedule.learning_rate, weight_decay=schedule.weight_decay, fused=True
        )
        self.half = half_precision(self.device)
        self.scaler = torch.amp.GradScaler(self.device.type, enabled=self.half == torch.float16)

    def step(
        self,
        stage: str,
        terms: Callable[[AnyBatch], dict[str, Tensor]],
        group: list[AnyBatch],
        number: int,
        rate: float,
    ) -> dict[str, float]:
        """One update from a group of batches. Returns each term's sum over them."""
        self.optimizer.zero_grad()
        sums: dict[str, float] = {}
        with self._own_randomness(number):
            for batch in group[processes.rank() :: processes.count()]:
                with torch.autocast(self.device.type, self.half, enabled=self.half is not None):
                    named = terms(batch)
                    loss = torch.stack([value.float() for value in named.values()]).sum()
                self.scaler.scale(loss / len(group)).backward()  # type: ignore[no-untyped-call]
                for name, value in named.items():
                    sums[name] = sums.get(name, 0.0) + value.item()
        sums = processes.sum_terms(sums)
        if not math.isfinite(sum(sums.values())):
            raise ConceptreeError("diverged", f"The loss in {stage} is no longer a number.")
        self.scaler.scale(torch.ones((), device=self.device))  # a process may have had no batch
        processes.sum_gradients(self.parameters)
        self.scaler.unscale_(self.optimizer)
        if self.clip:
            nn.utils.clip_grad_norm_(self.parameters, 1.0)
        self.optimizer.param_groups[0]["lr"] = rate
        self.scaler.step(self.optimizer)
        self.scaler.update()
        return sums

    @contextmanager
    def _own_randomness(self, step: int) -> Iterator[None]:
        """Each process drops out its own units, yet all go on to draw the same batches."""
        if processes.count() == 1:
            yield
            return
        with torch.random.fork_rng([self.device] if self.device.type == "cuda" else []):
            torch.manual_seed(hash((torch.initial_seed(), step, processes.rank())))
            yield


def _next_save(last_took: float) -> float:
    """Often, yet so that saving takes no more than 2% of the time."""
    return time.monotonic() + max(0.5, 50 * last_took)


def _groups(batches: Iterable[AnyBatch], size: int) -> Iterator[list[AnyBatch]]:
    group = []
    for batch in batches:
        group.append(batch)
        if len(group) == size:
            yield group
            group = []
    if group:
        yield group
