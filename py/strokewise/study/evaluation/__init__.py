"""Dividers measured on labelled ink, as in chapter 7 of the thesis."""
