from xml.etree import ElementTree

import pytest

from strokewise.formats import dump_pages, page_from_json, page_to_json, parse_pages
from strokewise.ink import InkError

XY = '<channel name="X"/><channel name="Y"/>'
LABELLED = {"strokes": [{"x": [1], "y": [2], "label": label} for label in ("text", "shape", "text")]}


def read(body, notes=None):
    [page] = parse_pages(f'<ink xmlns="http://www.w3.org/2003/InkML">{body}</ink>'.encode(), "a.inkml", notes)
    return page


def points(body):
    return [stroke.points.tolist() for stroke in read(body).strokes]


def millimetres(body):
    page = read(body)
    return [(stroke.points / page.units_per_mm).round(4).tolist() for stroke in page.strokes]


def transformed(mapping, trace="1 2"):
    return f"<context><canvasTransform>{mapping}</canvasTransform></context><trace>{trace}</trace>"


def group(name, inside, kind="truth"):
    return f'<traceGroup><annotation type="{kind}">{name}</annotation>{inside}</traceGroup>'


@pytest.mark.parametrize(
    ("trace", "expected"),
    [
        ("1 2,\n 3.5 -4e1,", [[1, 2], [3.5, -40]]),
        ("10 20,'1'2,1 2", [[10, 20], [11, 22], [12, 24]]),
        ("10 20,'1'2,\"3\"-1,0-1", [[10, 20], [11, 22], [15, 23], [19, 23]]),
        ("10 20,'1'2,**,!50 2,60*", [[10, 20], [11, 22], [12, 24], [50, 26], [60, 28]]),
        ("0 0,'1'1,\"1\"2,**", [[0, 0], [1, 1], [3, 4], [6, 9]]),
        ("#A -#1F,* 3", [[10, -31], [10, 3]]),
        ("0.1 0,'0.2'0", [[0.1, 0], [0.3, 0]]),
        ("1 2 100, 3 4 108", [[1, 2], [3, 4]]),
    ],
)
def test_values_may_be_explicit_differences_repeats_or_hexadecimal(trace, expected):
    assert points(f"<trace>{trace}</trace>") == [expected]


def test_channels_come_in_any_order_and_each_in_its_own_unit():
    [stroke] = read("""<traceFormat><channel name="T" units="s"/>
        <channel name="F" min="100" max="300"/>
        <channel name="Y" orientation="-ve"/><channel name="X"/><channel name="OTx" units="rad"/>
        </traceFormat><trace>1.5 150 2 3 0.5</trace>""").strokes
    assert (stroke.points.tolist(), stroke.t, stroke.pressure) == ([[3, -2]], [1500], [0.25])
    assert stroke.extra["tilt_x"] == [pytest.approx(28.648, abs=0.001)]


def test_an_intermittent_channel_keeps_its_value_until_it_is_given_again():
    notes = []
    rare = '<channel name="F" max="10" default="5"/><channel name="B1" type="boolean" default="F"/>'
    body = f"<traceFormat>{XY}<intermittentChannels>{rare}</intermittentChannels></traceFormat>"
    [stroke] = read(f"{body}<trace>0 0, 1 1 8 T, 2 2, 3 3 ? F</trace>", notes).strokes
    assert stroke.pressure.tolist() == [0.5, 0.8, 0.8, 0.8]
    assert notes == ["Left out 1 extra channel."]


def test_pressure_without_a_range_is_scaled_by_the_hardest_press():
    page = read(
        f'<traceFormat>{XY}<channel name="F"/></traceFormat><trace>0 0 200</trace><trace>0 0 1</trace>'
    )
    assert [stroke.pressure[0] for stroke in page.strokes] == [1, 0.005]


def test_contexts_with_different_units_and_resolutions_end_up_on_one_scale():
    assert millimetres("""<definitions>
        <inkSource xml:id="tablet"><traceFormat><channel name="X" units="in"/><channel name="Y" units="in"/>
          </traceFormat><channelProperties>
          <channelProperty channel="X" name="resolution" value="100" units="1/in"/>
          <channelProperty channel="Y" name="resolution" value="200" units="1/in"/>
          </channelProperties></inkSource>
        <traceFormat xml:id="metric"><channel name="Y" units="cm"/><channel name="X" units="cm"/>
          </traceFormat>
        <context xml:id="a" inkSourceRef="#tablet"/><context xml:id="b" traceFormatRef="#metric"/>
        <context xml:id="heir" contextRef="#a"/></definitions>
        <trace contextRef="#heir">100 100</trace>
        <traceGroup contextRef="#b"><trace>1 2</trace></traceGroup>
        <trace>96 48</trace>
        <context contextRef="#b"/><trace>3 4</trace>
        <trace contextRef="#DefaultContext">96 96</trace>""") == [
        [[25.4, 12.7]],
        [[20, 10]],
        [[25.4, 12.7]],
        [[40, 30]],
        [[25.4, 25.4]],
    ]


@pytest.mark.parametrize(
    ("mapping", "expected"),
    [
        ('<mapping type="identity"/>', [1, 2]),
        ('<mapping type="affine"><affine>0 -1 10, 2 0 0,</affine></mapping>', [8, 2]),
        (
            '<mapping type="affine"><bind source="Y"/><bind source="X"/><bind target="X"/><bind target="Y"/>'
            "<matrix>1 0 0, 0 3 0</matrix></mapping>",
            [2, 3],
        ),
        (
            '<mapping type="product"><mapping type="affine"><bind source="Y"/><bind target="Y"/>'
            "<affine>-1 100</affine></mapping></mapping>",
            [1, 98],
        ),
    ],
)
def test_an_affine_transform_moves_the_points(mapping, expected):
    assert points(transformed(mapping)) == [[expected]]


def test_a_transform_gives_points_in_the_units_of_the_canvas():
    channels = '<channel name="X" units="cm"/><channel name="Y" units="cm"/>'
    canvas = f"<canvas><traceFormat>{channels}</traceFormat></canvas>"
    halve = '<mapping type="affine"><affine>.5 0 0, 0 .5 0</affine></mapping>'
    assert millimetres(canvas + transformed(halve)) == [[[5, 10]]]


def test_times_join_timestamps_offsets_and_durations_on_one_clock_in_drawing_order():
    page = read(f"""<definitions>
        <context xml:id="a"><traceFormat>{XY}<channel name="T"/></traceFormat>
          <timestamp xml:id="noon" timeString="2020-01-01T12:00:00"/></context>
        <context xml:id="b"><timestamp timestampRef="#noon" timeOffset="5000"/></context></definitions>
        <trace contextRef="#b" timeOffset="100" duration="20">0 0, 1 1, 2 2</trace>
        <trace contextRef="#a" timeOffset="300">0 0 0, 1 1 8</trace>""")
    assert [stroke.t.tolist() for stroke in page.strokes] == [[300, 308], [5100, 5110, 5120]]


def test_a_start_time_alone_does_not_become_times_of_points():
    assert read('<trace timeOffset="5">0 0, 1 1</trace>').strokes[0].t is None


def test_continued_traces_make_one_stroke_and_hovering_makes_none():
    notes = []
    page = read(
        """<trace xml:id="a" continuation="begin">0 0</trace><trace type="penUp">9 9</trace>
        <trace xml:id="b" continuation="middle" priorRef="#a">1 1</trace>
        <trace continuation="end" priorRef="#b">2 2</trace>""",
        notes,
    )
    assert [stroke.points.tolist() for stroke in page.strokes] == [[[0, 0], [1, 1], [2, 2]]]
    assert notes == ["Left out 1 hover trace."]


def test_a_trace_in_definitions_is_drawn_only_if_a_view_shows_it():
    defined = '<definitions><trace xml:id="a">1 1</trace><trace xml:id="b">2 2</trace></definitions>'
    assert points(f'{defined}<traceView traceDataRef="#b"/>') == [[[2, 2]]]


def test_groups_give_labels_and_symbols_and_the_innermost_decides():
    notes = []
    word = group("Word", '<annotation type="transcription">Hi</annotation><trace>1 1</trace>', "type")
    body = group("Drawing", f"<trace>0 0</trace>{word}", "type") + '<trace id="2">2 2</trace>'
    page = read(
        body + group("decision", '<traceView traceDataRef="2"/>') + group("?", "<trace>3 3</trace>"), notes
    )
    assert [stroke.label for stroke in page.strokes] == ["shape", "text", "shape", None]
    assert page.symbols == [
        {"kind": "text", "text": "Hi", "strokes": [1]},
        {"kind": "diamond", "role": "decision", "strokes": [2]},
    ]
    assert notes == ["Left out 1 unknown label."]


def test_a_view_can_label_a_range_of_a_group():
    traces = f'<traceGroup xml:id="all">{"<trace>0 0</trace>" * 4}</traceGroup>'
    page = read(traces + group("text", '<traceView traceDataRef="#all" from="2" to="3:1"/>'))
    assert [stroke.label for stroke in page.strokes] == [None, "text", "text", None]


def test_written_labels_are_plain_inkml_that_needs_no_annotation_of_ours():
    ink = ElementTree.fromstring(dump_pages([page_from_json({**LABELLED, "units_per_mm": 50})], "a.inkml"))
    ink.remove(ink.find("{http://www.w3.org/2003/InkML}annotation[@type='strokewise']"))
    [page] = parse_pages(ElementTree.tostring(ink), "a.inkml")
    assert ([stroke.label for stroke in page.strokes], page.units_per_mm) == (["text", "shape", "text"], 50)


def test_our_file_still_opens_after_another_program_adds_a_trace():
    notes = []
    data = dump_pages([page_from_json(LABELLED)], "a.inkml").replace(b"</ink>", b"<trace>5 5</trace></ink>")
    [page] = parse_pages(data, "a.inkml", notes)
    assert [stroke.get("label") for stroke in page_to_json(page)["strokes"]] == [
        "text",
        "shape",
        "text",
        None,
    ]
    assert notes == ["Left out 1 outdated Strokewise annotation."]


VIEW_BOMB = '<trace xml:id="g0">0 0</trace>' + "".join(
    f'<traceGroup xml:id="g{level + 1}">' + f'<traceView traceDataRef="#g{level}"/>' * 10 + "</traceGroup>"
    for level in range(12)
)
BAD = {
    "trace 2, the <trace> on line 2: point 2 has 1 values": "<trace>0 0</trace>\n<trace>1 2, 3</trace>",
    "point 2 has more values": f"<traceFormat>{XY}</traceFormat><trace>1 2, 3 4 5</trace>",
    'cannot read "NaN 2"': "<trace>NaN 2</trace>",
    "must be a number from": "<trace>1e999 2</trace>",
    "has no point before it": "<trace>'1'2</trace>",
    '"gone" names nothing': '<trace contextRef="#gone">1 2</trace>',
    "go round in a circle": '<context xml:id="a" contextRef="#a"/>',
    "views refer to each other in a circle": '<traceView xml:id="a" traceDataRef="#a"/>',
    "or too often": VIEW_BOMB,
    'type "mathml" is not supported': transformed('<mapping type="mathml"/>'),
    "a row for each target": transformed('<mapping type="affine"><affine>1 0 0, 1</affine></mapping>'),
    'unit "furlong"': '<traceFormat><channel name="X" units="furlong"/><channel name="Y"/></traceFormat>'
    "<trace>1 2</trace>",
    "no X and Y": '<traceFormat><channel name="T"/></traceFormat><trace>1</trace>',
    "nested more than 64": "<traceGroup>" * 100,
    "broken XML at line 1": "<trace>1 2",
    "at most 20,000 strokes": "<trace>1 2</trace>" * 20_001,
}


@pytest.mark.parametrize("cause", BAD)
def test_bad_inkml_is_refused_with_its_cause(cause):
    with pytest.raises(InkError, match=f"^a.inkml: .*{cause}"):
        read(BAD[cause])


@pytest.mark.parametrize("entity", ['"ha"', 'SYSTEM "other.txt"'])
def test_entities_are_refused_before_any_is_expanded_or_fetched(entity):
    with pytest.raises(InkError, match="declares entities"):
        list(parse_pages(f"<!DOCTYPE ink [<!ENTITY a {entity}>]><ink>&a;</ink>".encode(), "a.inkml"))


def test_a_declared_legacy_encoding_is_followed():
    text = '<?xml version="1.0" encoding="ISO-8859-1"?><ink><annotation type="writer">Zoë</annotation></ink>'
    assert next(parse_pages(text.encode("latin-1"), "a.xml")).meta == {"writer": "Zoë"}


def test_other_xml_is_not_taken_for_an_empty_page():
    with pytest.raises(InkError, match='not InkML: the root element is "svg"'):
        list(parse_pages(b"<svg/>", "a.xml"))
