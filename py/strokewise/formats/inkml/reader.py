"""An InkML file as one page."""

from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element

import numpy as np

from strokewise.formats.checks import check_page_points, parse_json, shown, typed, within
from strokewise.formats.inkml import CHANNEL_OF_KEY, REMAINDER
from strokewise.formats.inkml.context import Context, Definitions, id_of
from strokewise.formats.inkml.labels import Members, label_strokes
from strokewise.formats.inkml.samples import Samples, samples_of
from strokewise.formats.limits import MAX_STROKES
from strokewise.formats.native import plain_list
from strokewise.formats.xml_tree import number_in, parse_xml, place_of
from strokewise.ink import CSS_UNITS_PER_MM, InkError, Json

_CONTEXT_PARTS = ("context", "traceFormat", "inkSource", "canvas", "canvasTransform", "timestamp")
_META_OF_ANNOTATION = {"writer": "writer", "title": "title", "UI": "id"}
# Drops the noise that changing units leaves in the last digits. Our own files are read exactly.
_DECIMALS = 6


def read(data: bytes, left_out: Counter[str]) -> Iterator[Json]:
    ink = parse_xml(data, "ink", "InkML")
    definitions = Definitions(ink)
    members = Members(definitions)
    traces: dict[Element, Context] = {}
    _gather(ink, Context(), definitions, members, traces)
    if len(traces) > MAX_STROKES:
        raise InkError(f"{len(traces):,} traces, but a page may have at most {MAX_STROKES:,} strokes")
    # Office lists traces word by word, and only their offsets keep the order of drawing.
    traces = dict(
        sorted(traces.items(), key=lambda item: item[1].clock + number_in(item[0], "timeOffset", 0))
    )
    remainder = ink.findtext(f"annotation[@type='{REMAINDER}']")
    # Overflow gives infinity, which the check of every page refuses with its place.
    with np.errstate(all="ignore"):
        samples = _sample(traces, left_out)
        units_per_mm = _put_on_one_scale(list(samples.values()))
        strokes = {
            trace: _stroke(index, part, remainder is None)
            for index, (trace, part) in enumerate(samples.items())
        }
    page: Json = {"units_per_mm": units_per_mm, "strokes": _join_continued(strokes, definitions)}
    if symbols := label_strokes(ink, strokes, members, left_out):
        page["symbols"] = symbols
    if meta := _meta(ink):
        page["meta"] = meta
    channels = {name for part in samples.values() for name in part.columns}
    left_out["extra channel"] += len(channels.difference(CHANNEL_OF_KEY.values()))
    # Office stores its recogniser's guesses, which are nobody's labels.
    left_out["recognition result"] += len(ink.findall(".//annotationXML/emma/one-of"))
    yield page if remainder is None else _restore(page, remainder, strokes, left_out)


def _gather(
    parent: Element,
    context: Context,
    definitions: Definitions,
    members: Members,
    traces: dict[Element, Context],
) -> None:
    """Find the traces that are drawn, in order, each with the context that holds where it stands."""
    for element in parent:
        if element.tag in _CONTEXT_PARTS:
            context = definitions.enter(element, context)
        elif element.tag == "trace":
            traces[element] = definitions.context_for(element, context)
        elif element.tag == "traceGroup":
            _gather(element, definitions.context_for(element, context), definitions, members, traces)
        elif element.tag == "traceView":
            # A trace in <definitions> is drawn only if a view shows it.
            for trace in members.of(element):
                traces.setdefault(
                    trace, definitions.context_for(trace, definitions.context_for(element, context))
                )


def _sample(traces: dict[Element, Context], left_out: Counter[str]) -> dict[Element, Samples]:
    samples = {}
    points = 0
    for number, (trace, context) in enumerate(traces.items(), 1):
        if trace.get("type") == "penUp":
            left_out["hover trace"] += 1
        elif not (trace.text or "").strip():
            left_out["empty stroke"] += 1
        else:
            with within(f"trace {number}, the {place_of(trace)}"):
                samples[trace] = samples_of(trace, context)
                points += len(samples[trace].columns["X"])
                check_page_points(points)
    return samples


def _put_on_one_scale(samples: list[Samples]) -> float:
    """Give every trace the first one's unit of length and clock, and return that unit."""
    if not samples:
        return CSS_UNITS_PER_MM
    units_per_mm = samples[0].steps_per_mm["X"]
    clock = next((part.clock for part in samples if "T" in part.columns), 0)
    # Where a file gives no range for pressure, its hardest press counts as full.
    unscaled = [part.columns for part in samples if "F" in part.columns and not part.pressure_has_range]
    hardest = max([1, *(columns["F"].max() for columns in unscaled)])
    for columns in unscaled:
        columns["F"] = columns["F"] / hardest
    for part in samples:
        for name, steps_per_mm in part.steps_per_mm.items():
            part.columns[name] = part.columns[name] * np.divide(units_per_mm, steps_per_mm)
        if "T" in part.columns:
            part.columns["T"] = part.columns["T"] + (part.clock - clock)
        if "F" in part.columns:
            part.columns["F"] = part.columns["F"].clip(0, 1)
    return units_per_mm


def _stroke(stroke_id: int, samples: Samples, rounded: bool) -> Json:
    stroke: Json = {"id": stroke_id}
    for key, name in CHANNEL_OF_KEY.items():
        if (column := samples.columns.get(name)) is not None:
            stroke[key] = plain_list(column.round(_DECIMALS) if rounded else column)
    return stroke


def _join_continued(strokes: dict[Element, Json], definitions: Definitions) -> list[Json]:
    """A stroke may come as several traces. Afterwards each of them maps to the whole stroke."""
    for trace, stroke in strokes.items():
        prior = definitions.find(trace, "priorRef")
        whole = None if prior is None else strokes.get(prior)
        if whole and whole["id"] < stroke["id"] and whole.keys() == stroke.keys():
            for key in stroke.keys() & CHANNEL_OF_KEY.keys():
                whole[key] += stroke[key]
            strokes[trace] = whole
    return list({stroke["id"]: stroke for stroke in strokes.values()}.values())


def _meta(ink: Element) -> Json:
    return {
        key: note.text.strip()
        for note in ink.iterfind("annotation")
        if note.text and (key := _META_OF_ANNOTATION.get(note.get("type", "")))
    }


def _restore(page: Json, text: str, strokes: dict[Element, Json], left_out: Counter[str]) -> Json:
    """Put back what our writer kept aside, unless another program has since changed the traces."""
    with within(f"the annotation {shown(REMAINDER)}"):
        remainder = typed(parse_json(text), dict, "it")
        of_trace = typed(remainder.get("strokes"), dict, "strokes")
        if of_trace.keys() != set(map(id_of, strokes)):
            left_out["outdated Strokewise annotation"] += 1
            return page
        for trace, stroke in strokes.items():
            stroke |= typed(of_trace[id_of(trace)], dict, "a stroke")
    return remainder | {"strokes": page["strokes"]}
