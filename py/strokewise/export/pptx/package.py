"""The least that PowerPoint opens without repair: a presentation, a master, a blank layout and a theme."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from strokewise.export.artwork import COLOUR
from strokewise.formats.markup import XML_DECLARATION

# In English Metric Units: PowerPoint's default widescreen slide.
SLIDE_WIDTH, SLIDE_HEIGHT = 12_192_000, 6_858_000

_SCHEMAS = "http://schemas.openxmlformats.org"
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_NAMESPACES = (
    f'xmlns:a="{_SCHEMAS}/drawingml/2006/main" xmlns:p="{_SCHEMAS}/presentationml/2006/main" '
    f'xmlns:r="{_RELATIONS}"'
)
# The schema keeps the ids from 2**31 up for masters and layouts, and starts those of slides at 256.
_MASTER_ID, _FIRST_SLIDE_ID = 2**31, 256
_ACCENTS = ("2563EB", "DC2626", "059669", "D97706", "7C3AED", "0891B2")
_COLOURS = {
    "dk1": COLOUR[1:].upper(),
    "lt1": "FFFFFF",
    "dk2": "4B5563",
    "lt2": "F3F4F6",
    **{f"accent{number}": colour for number, colour in enumerate(_ACCENTS, 1)},
    "hlink": _ACCENTS[0],
    "folHlink": _ACCENTS[4],
}


def pack(slides: list[str]) -> bytes:
    """`slides` holds the shapes of each slide, as XML."""
    master, layout, theme = (
        "slideMasters/slideMaster1.xml",
        "slideLayouts/slideLayout1.xml",
        "theme/theme1.xml",
    )
    slide_paths = [f"slides/slide{number}.xml" for number in range(1, len(slides) + 1)]
    # Each part under ppt/ with its kind, its XML and the parts that it refers to as rId1, rId2 and so on.
    parts = {
        "presentation.xml": ("presentation.main", _presentation(len(slides)), [master, theme, *slide_paths]),
        master: ("slideMaster", _master(), [layout, theme]),
        layout: (
            "slideLayout",
            f'<p:sldLayout {_NAMESPACES} type="blank">{_tree("")}</p:sldLayout>',
            [master],
        ),
        theme: ("theme", _theme(), []),
    }
    for path, shapes in zip(slide_paths, slides, strict=True):
        parts[path] = ("slide", f"<p:sld {_NAMESPACES}>{_tree(shapes)}</p:sld>", [layout])

    files = {
        "[Content_Types].xml": _content_types({path: kind for path, (kind, _, _) in parts.items()}),
        "_rels/.rels": _relationships([("officeDocument", "ppt/presentation.xml")]),
    }
    for path, (_, xml, targets) in parts.items():
        files[f"ppt/{path}"] = xml
        if targets:
            folder, _, name = f"ppt/{path}".rpartition("/")
            up = "../" * folder.count("/")
            files[f"{folder}/_rels/{name}.rels"] = _relationships([(parts[to][0], up + to) for to in targets])
    stream = BytesIO()
    with ZipFile(stream, "w") as archive:
        for path, xml in files.items():
            # A ZipInfo carries no date, so that the same diagram gives the same bytes.
            archive.writestr(ZipInfo(path), XML_DECLARATION + xml, ZIP_DEFLATED)
    return stream.getvalue()


def _content_types(kinds: dict[str, str]) -> str:
    overrides = "".join(
        f'<Override PartName="/ppt/{path}" ContentType="application/vnd.openxmlformats-officedocument.'
        f'{"" if kind == "theme" else "presentationml."}{kind}+xml"/>'
        for path, kind in kinds.items()
    )
    return (
        f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{overrides}</Types>'
    )


def _relationships(targets: list[tuple[str, str]]) -> str:
    listed = "".join(
        f'<Relationship Id="rId{number}" Type="{_RELATIONS}/{kind}" Target="{target}"/>'
        for number, (kind, target) in enumerate(targets, 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{listed}</Relationships>'


def _presentation(slide_count: int) -> str:
    slides = "".join(
        f'<p:sldId id="{_FIRST_SLIDE_ID + index}" r:id="rId{index + 3}"/>' for index in range(slide_count)
    )
    return (
        f"<p:presentation {_NAMESPACES}>"
        f'<p:sldMasterIdLst><p:sldMasterId id="{_MASTER_ID}" r:id="rId1"/></p:sldMasterIdLst>'
        f'<p:sldIdLst>{slides}</p:sldIdLst><p:sldSz cx="{SLIDE_WIDTH}" cy="{SLIDE_HEIGHT}"/>'
        '<p:notesSz cx="6858000" cy="9144000"/></p:presentation>'
    )


def _tree(shapes: str, background: str = "") -> str:
    return (
        f'<p:cSld>{background}<p:spTree><p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/>'
        f"</p:nvGrpSpPr><p:grpSpPr/>{shapes}</p:spTree></p:cSld>"
    )


def _master() -> str:
    unchanged = " ".join(f'{name}="{name}"' for name in _COLOURS if not name.startswith(("dk", "lt")))
    background = '<p:bg><p:bgRef idx="1001"><a:schemeClr val="bg1"/></p:bgRef></p:bg>'
    return (
        f"<p:sldMaster {_NAMESPACES}>{_tree('', background)}"
        f'<p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" {unchanged}/>'
        f'<p:sldLayoutIdLst><p:sldLayoutId id="{_MASTER_ID + 1}" r:id="rId1"/></p:sldLayoutIdLst>'
        "</p:sldMaster>"
    )


def _theme() -> str:
    colours = "".join(f'<a:{name}><a:srgbClr val="{value}"/></a:{name}>' for name, value in _COLOURS.items())
    fonts = '<a:latin typeface="Arial"/><a:ea typeface=""/><a:cs typeface=""/>'
    fill = '<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>'
    # The schema demands three styles of each sort, though no shape here uses one.
    styles = {
        "fillStyleLst": fill,
        "lnStyleLst": f'<a:ln w="12700">{fill}</a:ln>',
        "effectStyleLst": "<a:effectStyle><a:effectLst/></a:effectStyle>",
        "bgFillStyleLst": fill,
    }
    lists = "".join(f"<a:{name}>{style * 3}</a:{name}>" for name, style in styles.items())
    return (
        f'<a:theme {_NAMESPACES} name="Strokewise"><a:themeElements>'
        f'<a:clrScheme name="Strokewise">{colours}</a:clrScheme><a:fontScheme name="Strokewise">'
        f"<a:majorFont>{fonts}</a:majorFont><a:minorFont>{fonts}</a:minorFont></a:fontScheme>"
        f'<a:fmtScheme name="Strokewise">{lists}</a:fmtScheme></a:themeElements></a:theme>'
    )
