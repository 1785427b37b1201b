"""The 46 stroke features of Patel's thesis (tables 13 to 18), as its Appendix A measures them."""

from strokewise.features.thesis.batch import Read
from strokewise.features.thesis.definitions import FEATURES, NUMERIC, RUBINE, Feature
from strokewise.features.thesis.measuring import measure, measure_strokes, stroke_values

__all__ = ["FEATURES", "NUMERIC", "RUBINE", "Feature", "Read", "measure", "measure_strokes", "stroke_values"]
