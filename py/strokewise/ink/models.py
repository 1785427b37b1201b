"""Model files: JSON, with large arrays packed as base64. Loading one never runs code."""

import json
from binascii import a2b_base64, b2a_base64
from pathlib import Path
from typing import Any

import numpy as np

from strokewise.ink.page import InkError, Json

MODEL_FORMAT = "strokewise-model"
MODEL_VERSION = 1

_PACKAGE = Path(__file__).parents[1]
# A wheel and the browser hold the models inside the package; a checkout holds them beside py/.
MODEL_FOLDER = _PACKAGE / "model" if (_PACKAGE / "model").is_dir() else _PACKAGE.parents[1] / "model"


def dump_model(model: Json) -> bytes:
    """`model` holds `method`, `features`, `trained_on` and the method's own JSON values and arrays."""
    whole = {"format": MODEL_FORMAT, "version": MODEL_VERSION, **model}
    return json.dumps(whole, default=_pack, separators=(",", ":"), allow_nan=False).encode() + b"\n"


def parse_model(data: bytes, name: str) -> Json:
    try:
        model = json.loads(data, object_hook=_unpack)
    except (ValueError, TypeError, RecursionError) as error:
        raise InkError(f"{name}: not a Strokewise model: {error}") from error
    if not isinstance(model, dict) or model.get("format") != MODEL_FORMAT:
        raise InkError(f'{name}: not a Strokewise model: "format" must be "{MODEL_FORMAT}"')
    if model.get("version") != MODEL_VERSION:
        raise InkError(
            f"{name}: model version {model.get('version')!r} is not supported; "
            f"this Strokewise reads version {MODEL_VERSION}"
        )
    return model


def shipped_model(name: str) -> Json:
    """The model that comes with Strokewise as model/<name>.json."""
    return parse_model((MODEL_FOLDER / f"{name}.json").read_bytes(), name)


def _pack(array: np.ndarray[Any, Any]) -> Json:
    encoded = b2a_base64(array.tobytes(), newline=False).decode()
    return {"dtype": array.dtype.str, "shape": array.shape, "base64": encoded}


def _unpack(value: Json) -> Any:
    if value.keys() != {"dtype", "shape", "base64"}:
        return value
    return np.frombuffer(a2b_base64(value["base64"]), np.dtype(value["dtype"])).reshape(value["shape"])
