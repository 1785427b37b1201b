"""Whatever a reader is given, it answers with usable pages or with one line."""

import json
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from strokewise.formats import dump_pages, page_from_json, page_to_json, parse_pages
from strokewise.ink import InkError

seeded = settings(derandomize=True, deadline=None, database=None)

ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=5,
)
COORDINATE = st.integers(-(10**9), 10**9) | st.floats(-1e9, 1e9)
SOUND = {
    "a.jsonl": """{"version": 1, "units_per_mm": 2, "meta": {"id": "p"}, "strokes": [{"id": 4, "x": [1, 2],
        "y": [3, 4], "t": [0, 8], "pressure": [0, 1], "zoom": 2, "label": "text", "p_text": 0.5}],
        "symbols": [{"kind": "arrow", "strokes": [4], "from": 4, "heads": 2}]}""".replace("\n", ""),
    "a.excalidraw": """{"type": "excalidraw", "elements": [{"type": "freedraw", "x": 1, "y": 2, "angle": 3,
        "points": [[0, 0], [1, 2]], "pressures": [0.5, 1]}, {"type": "image"}]}""",
    "a.xopp": """<xournal><page><background type="pdf"/><layer><stroke tool="pen" width="2 1">0 1 2 3
        </stroke><text>a</text></layer></page></xournal>""",
    "a.inkml": """<ink><definitions><context xml:id="c"><timestamp xml:id="s" time="5"/>
        <inkSource><traceFormat>
        <channel name="X" units="cm"/><channel name="Y" units="cm"/><channel name="T" respectTo="#s"/>
        <channel name="F" min="0" max="9"/></traceFormat><channelProperties>
        <channelProperty channel="X" name="resolution" value="10" units="1/cm"/>
        </channelProperties></inkSource><canvasTransform>
        <mapping type="affine"><affine>1 0 0, 0 1 0</affine></mapping></canvasTransform></context>
        </definitions><trace xml:id="a" contextRef="#c" timeOffset="1">1 2 3 4, '1 '1 '1 '1</trace>
        <trace xml:id="b" priorRef="#a">5 6, 7 8</trace><traceGroup xml:id="g">
        <annotation type="truth">arrow</annotation><traceView traceDataRef="#a" from="1"/>
        </traceGroup></ink>""",
}
TOKEN = re.compile(r"[\w.#/]+|.", re.DOTALL)
ODD_TOKENS = [
    "",
    "0",
    "-1",
    "1e308",
    "1e999",
    "1e-320",
    "9" * 400,
    "NaN",
    "null",
    "true",
    "[]",
    "{}",
    '""',
    "*",
    "#g",
]


@st.composite
def pages(draw):
    strokes = []
    for stroke_id in draw(st.lists(st.integers(-9, 2**53 - 1), max_size=4, unique=True)):
        count = draw(st.integers(1, 4))

        def column(values, count=count):
            return st.lists(values, min_size=count, max_size=count)

        optional = {
            "t": column(COORDINATE),
            "pressure": column(st.floats(0, 1)),
            "tilt_y": column(st.floats(-90, 90)),
            "label": st.sampled_from(["text", "shape"]),
            "predicted": st.sampled_from(["text", "shape"]),
            "unknown": ANY_JSON,
        }
        required = {"id": st.just(stroke_id), "x": column(COORDINATE), "y": column(COORDINATE)}
        strokes.append(draw(st.fixed_dictionaries(required, optional=optional)))
    details = {"units_per_mm": draw(st.floats(1e-6, 1e6)), "meta": {"title": draw(ANY_JSON)}}
    return {"format": "strokewise", "version": 1, "strokes": strokes, **details}


@settings(seeded, max_examples=60)
@given(pages(), st.sampled_from(["a.json", "a.jsonl.gz", "a.inkml"]))
def test_any_page_comes_back_as_it_was_written(data, name):
    [page] = parse_pages(dump_pages([page_from_json(data)], name), name)
    assert page_to_json(page) == data


@settings(seeded, max_examples=800)
@given(st.sampled_from(list(SOUND)), st.randoms(use_true_random=True))
def test_a_damaged_file_gives_sound_pages_or_a_message_of_one_line(name, random):
    tokens = TOKEN.findall(SOUND[name])
    words = [index for index, token in enumerate(tokens) if token[-1].isalnum()]
    for index in random.sample(words, random.randint(1, 2)):
        tokens[index] = random.choice([random.choice(ODD_TOKENS), tokens[random.choice(words)]])
    try:
        read = list(parse_pages("".join(tokens).encode(), name))
    except InkError as error:
        assert re.fullmatch(f"{name}: .+", str(error))
    else:
        assert all(page_from_json(json.loads(line)) for line in dump_pages(read, "a.jsonl").splitlines())


def test_the_files_that_get_damaged_are_sound_to_begin_with():
    assert all(next(parse_pages(text.encode(), name)).strokes for name, text in SOUND.items())
