"""What a trace's numbers mean: its channels, their units, its transform and its clock."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from math import nan
from xml.etree.ElementTree import Element

from strokewise.formats.checks import shown
from strokewise.formats.limits import MAX_CHANNELS, MAX_NESTING
from strokewise.formats.xml_tree import number_in, place_of
from strokewise.ink import InkError


@dataclass(frozen=True)
class Channel:
    units: str | None = None
    resolution: float = 1.0
    """How many of the trace's steps make one of `units`."""
    sign: int = 1
    default: float = 0.0
    minimum: float = 0.0
    maximum: float = nan
    clock: float | None = None
    """For T: the moment, in milliseconds, that its values count from, if not the trace's own start."""
    intermittent: bool = False


Format = dict[str, Channel]
DEFAULT_FORMAT: Format = {"X": Channel(), "Y": Channel()}


@dataclass(frozen=True)
class Context:
    channels: Format = field(default_factory=lambda: DEFAULT_FORMAT)
    canvas: Format = field(default_factory=dict)
    transform: Element | None = None
    clock: float = 0.0
    sample_rate: float = 0.0
    declared: bool = False
    """Whether the file gave the channels. Many files do not, yet have more than X and Y."""


class Definitions:
    """Follows references between a file's elements."""

    def __init__(self, ink: Element) -> None:
        self._elements = {name: element for element in ink.iter() if (name := id_of(element))}
        self._contexts: dict[Element, Context] = {}
        self._formats: dict[tuple[Element, Element | None], Format] = {}

    def find(self, element: Element, attribute: str) -> Element | None:
        """What the attribute names. None if it is absent, or names one of the standard's defaults."""
        name = element.get(attribute, "").removeprefix("#")
        if name in self._elements:
            return self._elements[name]
        if name and not name.startswith("Default"):
            raise InkError(f"{place_of(element)}: {attribute} {shown(name)} names nothing in this file")
        return None

    def context_for(self, element: Element, inherited: Context, depth: int = 0) -> Context:
        """The context that the element's `contextRef` names, or else `inherited`."""
        if "contextRef" not in element.attrib:
            return inherited
        named = self.find(element, "contextRef")
        if named is None:
            return Context()
        if named not in self._contexts:
            self.enter(named, Context(), depth + 1)
        return self._contexts[named]

    def enter(self, element: Element, inherited: Context, depth: int = 0) -> Context:
        """The context after a <context>, or a part of one that stands alone, has changed `inherited`."""
        _check_depth(element, depth)
        context = self.context_for(element, inherited, depth)
        source, trace_format = self._part(element, "inkSource"), self._part(element, "traceFormat")
        if source is not None:
            if trace_format is None:
                trace_format = source.find("traceFormat")
            if (rate := source.find("sampleRate")) is not None:
                context = replace(context, sample_rate=number_in(rate, "value", 0))
        if trace_format is not None:
            context = replace(context, channels=self._format(trace_format, source), declared=True)
        elif "traceFormatRef" in element.attrib:
            context = replace(context, channels=DEFAULT_FORMAT)
        if (canvas := self._part(element, "canvas")) is not None:
            canvas_format = self._part(canvas, "traceFormat")
            context = replace(context, canvas={} if canvas_format is None else self._format(canvas_format))
        if (transform := self._part(element, "canvasTransform")) is not None:
            context = replace(context, transform=transform.find("mapping"))
        if (timestamp := self._part(element, "timestamp")) is not None:
            context = replace(context, clock=self._moment(timestamp))
        self._contexts[element] = context
        return context

    def _part(self, element: Element, tag: str) -> Element | None:
        if element.tag == tag:
            return element
        child = element.find(tag)
        return self.find(element, f"{tag}Ref") if child is None else child

    def _format(self, trace_format: Element, source: Element | None = None) -> Format:
        if (trace_format, source) not in self._formats:
            regular = trace_format.findall("channel")
            listed = regular + trace_format.findall("intermittentChannels/channel")
            channels = {
                element.get("name", ""): self._channel(element, source, intermittent=index >= len(regular))
                for index, element in enumerate(listed[:MAX_CHANNELS])
            }
            if not listed or len(channels) != len(listed):
                raise InkError(
                    f"{place_of(trace_format)} needs 1 to {MAX_CHANNELS} channels, with different names"
                )
            self._formats[trace_format, source] = channels
        return self._formats[trace_format, source]

    def _channel(self, element: Element, source: Element | None, intermittent: bool) -> Channel:
        units, resolution = element.get("units"), 1.0
        for entry in [] if source is None else source.iterfind("channelProperties/channelProperty"):
            if (entry.get("channel"), entry.get("name")) == (element.get("name"), "resolution") and (
                value := number_in(entry, "value", 0)
            ) > 0:
                # The standard allows both steps per unit, "1/cm", and the size of a step, "cm".
                stated = entry.get("units") or f"1/{units or 'dev'}"
                units, resolution = stated.removeprefix("1/"), value if stated.startswith("1/") else 1 / value
        timestamp = self.find(element, "respectTo")
        return Channel(
            units,
            resolution,
            sign=-1 if element.get("orientation") == "-ve" else 1,
            default=0 if element.get("type") == "boolean" else number_in(element, "default", 0),
            minimum=number_in(element, "min", 0),
            maximum=number_in(element, "max", nan),
            clock=None if timestamp is None else self._moment(timestamp),
            intermittent=intermittent,
        )

    def _moment(self, timestamp: Element, depth: int = 0) -> float:
        _check_depth(timestamp, depth)
        offset = number_in(timestamp, "timeOffset", 0)
        if "time" in timestamp.attrib:
            return number_in(timestamp, "time", 0) + offset
        if text := timestamp.get("timeString"):
            try:
                moment = datetime.fromisoformat(text)
            except ValueError:
                raise InkError(f"{place_of(timestamp)}: {shown(text)} is not a date and time") from None
            return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() * 1000 + offset
        earlier = self.find(timestamp, "timestampRef")
        return offset + (0 if earlier is None else self._moment(earlier, depth + 1))


def id_of(element: Element) -> str | None:
    # The CROHME and flowchart data sets write a plain `id`.
    return element.get("xml:id") or element.get("id")


def _check_depth(element: Element, depth: int) -> None:
    if depth > MAX_NESTING:
        raise InkError(f"{place_of(element)}: its references go round in a circle")
