"""The network in NumPy: three convolutions, two bidirectional LSTMs and a softmax over characters.

`strokewise.study.reader.network` is its twin in PyTorch, and names the weights.
"""

from collections.abc import Mapping

import numpy as np

from strokewise.ink import Json
from strokewise.read.frames import Floats32

# Each convolution's window and stride. The strides multiply to STEPS_PER_FRAME.
WINDOWS = {"curves": (6, 2), "parts": (7, 3), "letters": (3, 1)}
LSTM_LAYERS = 2
NORM_EPSILON = 1e-5


def pack_weights(weights: Mapping[str, Floats32]) -> Json:
    """Matrices as bytes with a scale for each row, which is a quarter of the size and reads as well."""
    packed: Json = {}
    for name, values in weights.items():
        if values.ndim == 1:
            packed[name] = {"values": values, "scale": 1}
        else:
            scale = np.abs(values).max(axis=1, keepdims=True) / 127
            packed[name] = {"values": np.round(values / scale).astype(np.int8), "scale": scale}
    return packed


class Network:
    def __init__(self, packed: Json) -> None:
        # Transposed views, not copies: WebAssembly has no BLAS, and multiplies faster along stored rows.
        self._weights: dict[str, Floats32] = {
            name: (part["values"] * part["scale"]).T for name, part in packed.items()
        }

    def __call__(self, motion: Floats32, pictures: Floats32) -> Floats32:
        """Log-probabilities of shape (frames, 1 + alphabet) for one line. Class 0 is CTC's blank."""
        curves = np.maximum(self._convolve("curves", motion), 0)
        state = np.maximum(self._convolve("parts", curves) + self._linear("picture", pictures), 0)
        state += np.maximum(self._convolve("letters", _normalise(state)), 0)
        for layer in range(LSTM_LAYERS):
            state = _normalise(state)
            state += 2 * self._lstm(f"lstms.{layer}", state)
        scores = self._linear("classes", _normalise(state))
        scores -= scores.max(axis=1, keepdims=True)
        scores -= np.log(np.exp(scores).sum(axis=1, keepdims=True))
        return scores

    def _linear(self, name: str, inputs: Floats32) -> Floats32:
        return inputs @ self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]

    def _convolve(self, name: str, inputs: Floats32) -> Floats32:
        window, stride = WINDOWS[name]
        margin = np.zeros(((window - stride) // 2, inputs.shape[1]), np.float32)
        taken = np.arange(0, len(inputs), stride)[:, None] + np.arange(window)
        return self._linear(name, np.concatenate((margin, inputs, margin))[taken].reshape(len(taken), -1))

    def _lstm(self, name: str, inputs: Floats32) -> Floats32:
        forward = self._sweep(f"{name}.{{}}_l0", inputs)
        backward = self._sweep(f"{name}.{{}}_l0_reverse", inputs[::-1].copy())
        return np.hstack((forward, backward[::-1]))

    def _sweep(self, pattern: str, inputs: Floats32) -> Floats32:
        from_input, from_hidden, bias, hidden_bias = (
            self._weights[pattern.format(part)] for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        size = len(from_hidden)
        outputs = np.empty((len(inputs), size), np.float32)
        hidden = cell = np.zeros(size, np.float32)
        # sigmoid(x) = (1 + tanh(x / 2)) / 2, so one tanh serves all four gates.
        slope = np.repeat(np.array([0.5, 0.5, 1, 0.5], np.float32), size)
        offset = 1 - slope
        for frame, drive in enumerate(inputs @ from_input + (bias + hidden_bias)):
            gates = np.tanh((drive + hidden @ from_hidden) * slope) * slope + offset
            let_in, keep, candidate, let_out = gates.reshape(4, size)
            cell = keep * cell + let_in * candidate
            hidden = outputs[frame] = let_out * np.tanh(cell)
        return outputs


def _normalise(state: Floats32) -> Floats32:
    centred = state - state.mean(axis=1, keepdims=True)
    scaled: Floats32 = centred / np.sqrt((centred * centred).mean(axis=1, keepdims=True) + NORM_EPSILON)
    return scaled
