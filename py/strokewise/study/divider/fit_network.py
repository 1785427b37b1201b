"""Trains the default divider's network with PyTorch."""

from collections.abc import Iterator

import numpy as np
import torch
from tqdm import trange

from strokewise.divide.network import LAYERS, Network, Operations
from strokewise.ink import Json
from strokewise.study.divider.lessons import Batch

TORCH = Operations(
    relu=torch.relu,
    where=torch.where,
    join=lambda parts: torch.cat(parts, dim=-1),
    loudest=lambda values: values.max(dim=1).values,
    take=lambda values, rows: values.index_select(0, rows.reshape(-1)).reshape(*rows.shape, -1),
)

LEARNING_RATE = 6e-3
WEIGHT_DECAY = 0.05
WARM_UP_STEPS = 50
DECAY_SHARE = 0.7
"""The last share of the steps, over which the learning rate falls to zero."""
EARLY_WEIGHT = 0.1
"""The loss on the states before the last, which keeps a stroke's own evidence from being forgotten."""


def fit_network(batches: Iterator[Batch], steps: int, seed: int) -> Json:
    """The network's weights, in half precision."""
    torch.manual_seed(seed)
    weights = _initial_weights()
    matrices = [weight for weight in weights.values() if weight.ndim == 2 and weight.shape[1] > 1]
    others = [weight for weight in weights.values() if weight.ndim == 1 or weight.shape[1] == 1]
    optimisers = (
        torch.optim.Muon(matrices, LEARNING_RATE, WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, LEARNING_RATE / 2, weight_decay=0),
    )

    def rate(step: int) -> float:
        return min((step + 1) / WARM_UP_STEPS, 1, (1 - step / steps) / DECAY_SHARE)

    schedules = [torch.optim.lr_scheduler.LambdaLR(optimiser, rate) for optimiser in optimisers]
    for _ in trange(steps, desc="network", disable=None):
        torch.autograd.backward(_loss(weights, next(batches)))
        torch.nn.utils.clip_grad_norm_(weights.values(), 1)
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
    return {name: weight.detach().numpy().astype(np.float16) for name, weight in weights.items()}


def _initial_weights() -> dict[str, torch.Tensor]:
    weights = {}
    for name, (inputs, outputs) in LAYERS.items():
        # Updates start small, so that the untrained rounds do not drown what a stroke knows of itself.
        gain = 0.2 if name.startswith(("update", "verdict")) else 1
        weights[name] = (torch.randn(inputs, outputs) * gain / inputs**0.5).requires_grad_()
        weights[f"{name}_bias"] = torch.zeros(outputs, requires_grad=True)
    return weights


def _loss(weights: dict[str, torch.Tensor], batch: Batch) -> torch.Tensor:
    network = Network({name: weight.bfloat16() for name, weight in weights.items()}, TORCH)
    form, trajectory, relations = (torch.from_numpy(part).bfloat16() for part in batch[:3])
    states = network.states(form, trajectory, relations, torch.from_numpy(batch.neighbours).long())
    losses = [
        torch.nn.functional.binary_cross_entropy_with_logits(
            network.verdict(state).float(),
            torch.from_numpy(batch.is_text).float(),
            torch.from_numpy(batch.weight),
        )
        for state in (states[0], states[-1])
    ]
    return EARLY_WEIGHT * losses[0] + losses[1]
