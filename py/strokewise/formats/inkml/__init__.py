"""W3C InkML (Recommendation of 20 September 2011)."""

NAMESPACE = "http://www.w3.org/2003/InkML"
CHANNEL_OF_KEY = {"x": "X", "y": "Y", "t": "T", "pressure": "F", "tilt_x": "OTx", "tilt_y": "OTy"}
# The type of the annotation that holds, as JSON, the part of a page that InkML has no place for.
REMAINDER = "strokewise"
