"""The training loop. Each epoch is seeded by its number, so a resumed run equals an unbroken one."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from pickle import UnpicklingError

import numpy as np
import torch
from torch.nn import functional

from strokewise.formats import atomic_output
from strokewise.ink import InkError, Json
from strokewise.read.network import pack_weights
from strokewise.study.reader.batches import Batch, Example, distorted, plan_batches
from strokewise.study.reader.network import TorchNetwork

# Muon, scaled to match AdamW's step size, lets one rate serve both.
RATE, WEIGHT_DECAY = 2e-3, 0.04
WARM_UP_EPOCHS = 0.15
# The rate is constant until this last share of the epochs, so a run can be lengthened until then.
DECAY_SHARE = 0.5
GRADIENT_LIMIT = 1.0
# The loss is divided by a constant, so that a small batch of rare lengths counts for little.
LETTERS_PER_BATCH = 1100

Lessons = Callable[[np.random.Generator], Sequence[Example]]
"""Draws one epoch's examples."""


class Trainer:
    def __init__(self, alphabet: str, seed: int, checkpoint: Path, identity: str) -> None:
        """Resumes from `checkpoint` if it exists. `identity` stands for the data it was trained on."""
        torch.manual_seed(seed)
        # Gradients that have all but vanished would otherwise slow every sum that they are in.
        torch.set_flush_denormal(True)
        self._classes = {character: index for index, character in enumerate(alphabet, start=1)}
        self._seed, self._checkpoint, self._identity = seed, checkpoint, f"{identity}/{seed}"
        self._network = TorchNetwork(1 + len(alphabet))
        hidden: list[torch.Tensor] = []
        rest: list[torch.Tensor] = []
        for name, weights in self._network.named_parameters():
            is_hidden = weights.ndim == 2 and not name.startswith(("curves", "classes"))
            (hidden if is_hidden else rest).append(weights)
        self._optimisers = [
            torch.optim.Muon(hidden, weight_decay=WEIGHT_DECAY, ns_steps=4, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=WEIGHT_DECAY, fused=True),
        ]
        self.epochs_done = 0
        if checkpoint.exists():
            self._resume()

    def fit(self, lessons: Lessons, epochs: range, rate: float = RATE, save: bool = True) -> None:
        """Run those of `epochs` not yet done, warming up at their start and decaying to their end."""
        for epoch in range(max(epochs.start, self.epochs_done), epochs.stop):
            rng = np.random.default_rng((self._seed, epoch))
            torch.manual_seed(int(rng.integers(2**32)))
            plan = plan_batches(lessons(rng), rng)
            losses = []
            for step, (frames, examples) in enumerate(plan):
                done = epoch - epochs.start + (step + 0.5) / len(plan)
                share = min(done / WARM_UP_EPOCHS, 1, (1 - done / len(epochs)) / DECAY_SHARE)
                losses.append(self._step(distorted(frames, examples, rng), rate * share))
            self.epochs_done = epoch + 1
            print(f"epoch {self.epochs_done} of {epochs.stop}: loss {np.mean(losses):.4f}", file=sys.stderr)
            if save:
                self._save()

    def weights(self) -> Json:
        return pack_weights(
            {name: values.numpy().copy() for name, values in self._network.state_dict().items()}
        )

    def _step(self, batch: Batch, rate: float) -> float:
        with torch.autocast("cpu", torch.bfloat16):
            scores = self._network(torch.from_numpy(batch.motion), torch.from_numpy(batch.pictures))
        targets = torch.tensor([self._classes[character] for text in batch.texts for character in text])
        lengths = torch.tensor([len(text) for text in batch.texts])
        frames = torch.full_like(lengths, scores.shape[1])
        total = functional.ctc_loss(
            scores.transpose(0, 1), targets, frames, lengths, reduction="sum", zero_infinity=True
        )
        torch.autograd.backward(total / LETTERS_PER_BATCH)
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), GRADIENT_LIMIT)
        for optimiser in self._optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
            optimiser.zero_grad()
        return total.item() / len(targets)

    def _save(self) -> None:
        state = {
            "identity": self._identity,
            "epochs_done": self.epochs_done,
            "network": self._network.state_dict(),
            "optimisers": [optimiser.state_dict() for optimiser in self._optimisers],
        }
        with atomic_output(self._checkpoint) as file:
            torch.save(state, file)

    def _resume(self) -> None:
        try:
            state = torch.load(self._checkpoint, weights_only=True)
            identity = state["identity"]
        except (RuntimeError, UnpicklingError, EOFError, LookupError, TypeError) as error:
            raise InkError(f"{self._checkpoint}: not a reader checkpoint, or a damaged one") from error
        if identity != self._identity:
            raise InkError(
                f"{self._checkpoint}: made from other ink or another seed; delete it to start afresh"
            )
        self.epochs_done = state["epochs_done"]
        self._network.load_state_dict(state["network"])
        for optimiser, saved in zip(self._optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(saved)
