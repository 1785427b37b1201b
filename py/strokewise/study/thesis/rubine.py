"""`strokewise train --method rubine`: InkKit's divider, fitted to labelled ink."""

import argparse

from strokewise.divide.thesis.inkkit import log_odds, surroundings
from strokewise.divide.thesis.linear import LinearClassifier
from strokewise.features.thesis import RUBINE
from strokewise.ink import Json, Page
from strokewise.study.thesis.dataset import labelled_rows, labels_of, measure_pages


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument_group("for the method rubine").add_argument(
        "--neighbours", action="store_true", help="add InkKit's second phase, which looks at close strokes"
    )


def train(pages: list[Page], args: argparse.Namespace) -> Json:
    labels = labels_of(pages)
    tables = measure_pages(pages, RUBINE)
    first = LinearClassifier.fit(labelled_rows(pages, tables), labels)
    model = {"method": "rubine", "features": list(RUBINE), "first_phase": first.to_json()}
    if args.neighbours:
        tables = [
            surroundings(page, log_odds(first, table)) for page, table in zip(pages, tables, strict=True)
        ]
        model["second_phase"] = LinearClassifier.fit(labelled_rows(pages, tables), labels).to_json()
    return model
