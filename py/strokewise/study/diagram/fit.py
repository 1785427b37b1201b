"""Trains the two networks with PyTorch."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import torch
from numpy.random import Generator
from torch.nn.functional import binary_cross_entropy_with_logits
from tqdm import trange

from strokewise.diagram.networks import TEXT, Chunk, Networks, group_layers, link_layers
from strokewise.ink import Json, finish
from strokewise.study.diagram.lessons import UNKNOWN, Table, stacked
from strokewise.study.divider.fit_network import TORCH

Tensors = dict[str, torch.Tensor]

RATE, WEIGHT_DECAY = 5e-3, 0.06
STROKES_A_BATCH = 1024
_BATCH_STEP = 128
GROUPS_A_BATCH = 1024
TEXT_WEIGHT = 0.3
"""Links between strokes of writing are many and mostly easy."""
PART_WEIGHT = 0.15
"""The kind of a group matters little unless it is a whole symbol."""


def fit_links(tables: Sequence[Table], epochs: int, rng: Generator) -> Json:
    def batches() -> Iterator[Table]:
        while True:
            batch: list[Table] = []
            room = STROKES_A_BATCH
            for table in (tables[page] for page in rng.permutation(len(tables))):
                if len(table["uses"]) > room:
                    yield _padded(batch or [table])
                    batch, room = [], STROKES_A_BATCH
                batch.append(table)
                room -= len(table["uses"])
            yield _padded(batch)

    steps = 1 + epochs * sum(len(table["uses"]) for table in tables) // STROKES_A_BATCH
    return _fit("links", link_layers(), _link_loss, batches(), steps, rng)


def _padded(tables: list[Table]) -> Table:
    """Filled up with strokes that teach nothing, since PyTorch prepares its kernels anew for each size."""
    batch = stacked(tables)
    missing = -len(batch["uses"]) % _BATCH_STEP
    filling = {"uses": True, "pointing": UNKNOWN, "links": UNKNOWN}
    return {
        name: np.concatenate(
            (column, np.full((missing, *column.shape[1:]), filling.get(name, 0), column.dtype))
        )
        for name, column in batch.items()
    }


def fit_groups(table: Table, epochs: int, rng: Generator) -> Json:
    def batches() -> Iterator[Table]:
        while True:
            rows = rng.integers(len(table["cues"]), size=GROUPS_A_BATCH)
            yield {name: column[rows] for name, column in table.items()}

    steps = 1 + epochs * len(table["cues"]) // GROUPS_A_BATCH
    return _fit("groups", group_layers(), _group_loss, batches(), steps, rng)


def _fit(
    name: str,
    layers: dict[str, tuple[int, int]],
    loss: Callable[[Networks, Tensors], torch.Tensor],
    batches: Iterator[Table],
    steps: int,
    rng: Generator,
) -> Json:
    """The layers' weights, in half precision."""
    torch.manual_seed(int(rng.integers(2**32)))
    weights: Tensors = {}
    for layer, (inputs, outputs) in layers.items():
        gain = 0.3 if layer.startswith(("update", "relink", "ends")) else 1.0
        weights[layer] = torch.nn.Parameter(torch.randn(inputs, outputs) * gain / inputs**0.5)
        weights[f"{layer}_bias"] = torch.nn.Parameter(torch.zeros(outputs))
    hidden = {layer for layer, shape in layers.items() if min(shape) > 16}
    optimisers = [
        torch.optim.Muon(
            [weights[layer] for layer in sorted(hidden)],
            RATE,
            WEIGHT_DECAY,
            ns_steps=4,
            adjust_lr_fn="match_rms_adamw",
        ),
        torch.optim.AdamW(
            [weights[layer] for layer in weights if layer not in hidden], RATE, weight_decay=0, fused=True
        ),
    ]
    for step in trange(steps, desc=name, disable=None):
        batch = {column: torch.from_numpy(values) for column, values in next(batches).items()}
        networks = Networks({layer: values.bfloat16() for layer, values in weights.items()}, TORCH)
        torch.autograd.backward(loss(networks, batch))
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0, foreach=True)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = RATE * min((step + 1) / 40, 1, 1.3 * (1 - step / steps))
            optimiser.step()
            optimiser.zero_grad()
    return {layer: values.detach().half().numpy() for layer, values in weights.items()}


def _link_loss(networks: Networks, batch: Tensors) -> torch.Tensor:
    offsets = batch["offsets"]
    neighbours = offsets + torch.arange(len(offsets))[:, None]
    chunk = Chunk(
        batch["strokes"].bfloat16(),
        batch["pairs"].bfloat16(),
        neighbours,
        (offsets == 0)[..., None].bfloat16(),
    )
    uses, pointing, links = (odds.float() for odds in finish(networks.link([chunk])))
    is_text = batch["uses"][:, TEXT]
    weight = torch.where(is_text[:, None] & is_text[neighbours], TEXT_WEIGHT, 1.0)[..., None]
    total = (
        _surprise_among(uses, batch["uses"]).sum()
        + _surprise(pointing, batch["pointing"]).sum()
        + 0.5 * (weight * _surprise(links, batch["links"])).sum()
    )
    return total / len(offsets)


def _group_loss(networks: Networks, batch: Tensors) -> torch.Tensor:
    kinds, whole, dashed = (odds.float() for odds in networks.judge(batch["cues"].bfloat16()))
    of_kinds = _surprise_among(kinds, batch["kinds"]) * torch.where(batch["whole"] == 1, 1.0, PART_WEIGHT)
    return (of_kinds + _surprise(whole, batch["whole"]) + _surprise(dashed, batch["dashed"])).mean()


def _surprise_among(odds: torch.Tensor, possible: torch.Tensor) -> torch.Tensor:
    """For answers of which only a set of possible classes is known."""
    return -odds.log_softmax(1).masked_fill(~possible, -1e4).logsumexp(1)


def _surprise(odds: torch.Tensor, answers: torch.Tensor) -> torch.Tensor:
    return binary_cross_entropy_with_logits(
        odds, answers.clamp(min=0).float(), (answers != UNKNOWN).float(), reduction="none"
    )
