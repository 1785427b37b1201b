"""The reader's network in PyTorch, for training. `strokewise.read.network` runs the same sums."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from strokewise.read.frames import MOTION, PICTURE_SIZE
from strokewise.read.network import LSTM_LAYERS, NORM_EPSILON, WINDOWS

# These give 1.2 million weights: what fits in the model file beside the language model.
CURVE_WIDTH, WIDTH = 64, 256
DROPOUT = 0.1


class TorchNetwork(nn.Module):
    def __init__(self, classes: int) -> None:
        super().__init__()
        # Convolutions are plain matrices over windows, which both Muon and NumPy take as they are.
        self.curves = nn.Linear(WINDOWS["curves"][0] * len(MOTION), CURVE_WIDTH)
        self.parts = nn.Linear(WINDOWS["parts"][0] * CURVE_WIDTH, WIDTH)
        self.picture = nn.Linear(PICTURE_SIZE, WIDTH)
        self.letters = nn.Linear(WINDOWS["letters"][0] * WIDTH, WIDTH)
        self.lstms = nn.ModuleList(
            nn.LSTM(WIDTH, WIDTH // 2, batch_first=True, bidirectional=True) for _ in range(LSTM_LAYERS)
        )
        self.classes = nn.Linear(WIDTH, classes)

    def forward(self, motion: Tensor, pictures: Tensor) -> Tensor:
        curves = self.curves(_windows("curves", motion)).relu()
        state = (self.parts(_windows("parts", curves)) + self.picture(pictures)).relu()
        state = state + self.letters(_windows("letters", _normalise(state))).relu()
        for lstm in self.lstms:
            state = self._drop(_normalise(state))
            # An LSTM's outputs are small beside a normalised state; doubling evens them up.
            state = state + 2 * lstm(state)[0]
        scores: Tensor = self.classes(self._drop(_normalise(state)))
        return scores.float().log_softmax(dim=-1)

    def _drop(self, state: Tensor) -> Tensor:
        """One mask for a whole line: drawing one for each frame would take a tenth of the training time."""
        return state * functional.dropout(torch.ones_like(state[:, :1]), DROPOUT, self.training)


def _windows(name: str, inputs: Tensor) -> Tensor:
    window, stride = WINDOWS[name]
    margin = (window - stride) // 2
    padded = functional.pad(inputs, (0, 0, margin, margin))
    return torch.cat(
        [padded[:, start : start + inputs.shape[1] - stride + 1 : stride] for start in range(window)], -1
    )


def _normalise(state: Tensor) -> Tensor:
    return functional.layer_norm(state, state.shape[-1:], eps=NORM_EPSILON)
