"""How much ink a file may hold. Each limit is far above real use, and bounds what a bad file can cost."""

# A densely written A4 page has about 1,500 strokes.
MAX_STROKES = 20_000
# Seven minutes without lifting a pen that reports 240 times a second.
MAX_STROKE_POINTS = 100_000
MAX_PAGE_POINTS = 4_000_000
# What is parsed in one piece, after decompression: a line of JSON Lines, or a whole file of another format.
MAX_DOCUMENT_BYTES = 128 * 2**20
# A gzip bomb of line breaks has no long line, and no page to count.
MAX_BLANK_LINES = 10_000
# Deeper values could be read here and then overflow the stack of whatever writes or copies them.
MAX_NESTING = 64
# Counted before parsing, since a few bytes of text become a hundred of memory. A full page has six
# numbers a point in our format, and one list a point in Excalidraw's.
MAX_JSON_VALUES = 7 * MAX_PAGE_POINTS
MAX_JSON_CONTAINERS = 2 * MAX_PAGE_POINTS
MAX_XML_ELEMENTS = 1_000_000
# InkML defines 20 channels.
MAX_CHANNELS = 64
# The page holds all of a file at once, which the command line does not.
MAX_OPEN_PAGES = 20_000
MAX_OPEN_POINTS = 8_000_000

# Kilometres at any usual resolution, yet squares and areas stay far from overflow.
MAX_COORDINATE = 1e9
# Milliseconds since 1970 fit, and whole numbers this large are still exact in a double.
MAX_TIME = 1e15
MAX_ID = 2**53 - 1
# For `units_per_mm` and `zoom`, which coordinates get divided or multiplied by.
MIN_SCALE, MAX_SCALE = 1e-6, 1e6
