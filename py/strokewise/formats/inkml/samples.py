"""From a trace's raw numbers to positions, milliseconds, pressure and degrees of tilt."""

from dataclasses import dataclass, replace
from math import degrees
from xml.etree.ElementTree import Element

import numpy as np

from strokewise.formats.checks import shown, within
from strokewise.formats.inkml.context import Channel, Context, Format
from strokewise.formats.inkml.trace import decode_trace
from strokewise.formats.limits import MAX_CHANNELS
from strokewise.formats.xml_tree import number_in, numbers_in, place_of
from strokewise.ink import CSS_UNITS_PER_MM, Floats, InkError

Columns = dict[str, Floats]
Units = dict[str | None, float]

_MILLIMETRES: Units = {
    "m": 1000,
    "cm": 10,
    "mm": 1,
    "in": 25.4,
    "pt": 25.4 / 72,
    "pc": 25.4 / 6,
    "himetric": 0.01,
}
# These have no physical size, so they are taken as CSS pixels.
_SIZELESS = (None, "dev", "px", "em", "ex")
_MILLISECONDS: Units = {None: 1, "dev": 1, "ms": 1, "s": 1000}
_DEGREES: Units = {None: 1, "dev": 1, "deg": 1, "rad": degrees(1)}


@dataclass
class Samples:
    """A trace by InkML's channel names."""

    columns: Columns
    steps_per_mm: dict[str, float]
    """For X and for Y, which some digitisers measure in different steps."""
    pressure_has_range: bool
    clock: float
    """The moment, in milliseconds, that T counts from."""


def samples_of(trace: Element, context: Context) -> Samples:
    channels = context.channels
    columns = _decode(trace.text or "", context)
    if context.transform is not None and (mapped := _mapped(columns, context.transform)):
        columns |= mapped
        channels = channels | {name: context.canvas[name] for name in mapped if name in context.canvas}
    if not {"X", "Y"} <= columns.keys():
        raise InkError("its format has no X and Y channels")
    channels = {name: channels.get(name, Channel()) for name in columns}
    for name, channel in channels.items():
        if name in ("X", "Y"):
            columns[name] = columns[name] * channel.sign
        elif name in ("OTx", "OTy"):
            columns[name] = (columns[name] * channel.sign * _factor(channel, _DEGREES)).clip(-90, 90)
    force = channels.get("F", Channel())
    if has_range := force.maximum > force.minimum:
        columns["F"] = (columns["F"] - force.minimum) / (force.maximum - force.minimum)
    steps_per_mm = {name: _steps_per_mm(channels[name], context.canvas.get(name)) for name in "XY"}
    return Samples(columns, steps_per_mm, has_range, _set_times(columns, channels, trace, context))


def _decode(text: str, context: Context) -> Columns:
    channels = context.channels
    if not context.declared:
        surplus = len(text.partition(",")[0].split(maxsplit=MAX_CHANNELS)) - len(channels)
        channels = channels | {f"unnamed {index + 1}": Channel(intermittent=True) for index in range(surplus)}
    regular = sum(not channel.intermittent for channel in channels.values())
    table = decode_trace(text, [channel.default for channel in channels.values()], regular)
    return dict(zip(channels, table.T, strict=True))


def _mapped(columns: Columns, mapping: Element) -> Columns:
    """The channels that a mapping sets."""
    kind = mapping.get("type", "unknown")
    if kind in ("identity", "unknown"):
        return {}
    parts = mapping.findall("mapping")
    if kind == "product" and len(parts) <= MAX_CHANNELS:
        return {name: column for part in parts for name, column in _mapped(columns, part).items()}
    with within(place_of(mapping)):
        if kind != "affine":
            raise InkError(f"a transform of type {shown(kind)} is not supported, only affine ones")
        # Drafts of the standard, and so the IAMonDo data set, call the element <matrix>.
        text = mapping.findtext("affine") or mapping.findtext("matrix") or ""
        rows = [numbers_in(row) for row in text.strip().removesuffix(",").split(",", MAX_CHANNELS)]
        sources = _bound(mapping, "source") or list(columns)[: len(rows[0]) - 1]
        targets = _bound(mapping, "target") or sources[: len(rows)]
        if not sources or len(rows) < len(targets) or any(len(row) != len(sources) + 1 for row in rows):
            raise InkError("the matrix needs a row for each target: a number for each source, then an offset")
        if not set(sources) <= columns.keys():
            raise InkError("it binds a channel that the trace does not have")
    inputs = np.array([columns[name] for name in sources])
    return {name: row[:-1] @ inputs + row[-1] for name, row in zip(targets, rows, strict=False)}


def _bound(mapping: Element, side: str) -> list[str]:
    binds = mapping.findall(f"bind[@{side}]")[:MAX_CHANNELS]
    return [bind.attrib[side] for bind in sorted(binds, key=lambda bind: number_in(bind, "column", 0))]


def _set_times(columns: Columns, channels: Format, trace: Element, context: Context) -> float:
    """Put T in milliseconds, where the file allows it, and give the moment that it counts from."""
    start = number_in(trace, "timeOffset", 0)
    count = len(columns["X"])
    if "T" in columns:
        columns["T"] = columns["T"] * _factor(channels["T"], _MILLISECONDS)
        if channels["T"].clock is not None:
            return channels["T"].clock
        columns["T"] += start
    elif "timeOffset" in trace.attrib and "duration" in trace.attrib:
        columns["T"] = np.linspace(start, start + number_in(trace, "duration", 0), count)
    elif "timeOffset" in trace.attrib and context.sample_rate > 0:
        columns["T"] = start + np.arange(count) * (1000 / context.sample_rate)
    return context.clock


def _steps_per_mm(channel: Channel, on_canvas: Channel | None) -> float:
    if channel.units in _SIZELESS and on_canvas:
        channel = replace(channel, units=on_canvas.units)
    if channel.units in _SIZELESS:
        return CSS_UNITS_PER_MM
    return channel.resolution / _unit(channel, _MILLIMETRES)


def _factor(channel: Channel, sizes: Units) -> float:
    return _unit(channel, sizes) / channel.resolution


def _unit(channel: Channel, sizes: Units) -> float:
    if channel.units not in sizes:
        known = ", ".join(filter(None, sizes))
        raise InkError(f"a channel is in the unit {shown(channel.units)}, which is not one of {known}")
    return sizes[channel.units]
