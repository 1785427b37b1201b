"""`strokewise train --method symbols`: the diagram recogniser's two networks."""

import argparse

import numpy as np
from numpy.random import Generator
from tqdm import trange

from strokewise.diagram.model import FEATURES, METHOD, networks_of
from strokewise.ink import InkError, Json, Page
from strokewise.study.diagram.baseline import fit_baseline
from strokewise.study.diagram.lessons import draw_example, group_tables, link_table, stacked
from strokewise.study.diagram.stock import Stock, take_stock

LESSONS = 40_000
EPOCHS = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--lessons", type=int, default=LESSONS, help="pages to vary or compose for each network"
    )
    parser.add_argument("--passes", type=int, default=EPOCHS, help="passes over those pages")


def train(pages: list[Page], args: argparse.Namespace) -> Json:
    if args.lessons < 10 or args.passes < 1:
        raise InkError("--lessons must be 10 or more, and --passes 1 or more")
    stock, rng = take_stock(pages), np.random.default_rng(args.seed)
    model = train_links(stock, args.lessons, args.passes, rng)
    return train_groups(model, stock, args.lessons, args.passes, rng) | {"baseline": fit_baseline(pages)}


def train_links(stock: Stock, lessons: int, passes: int, rng: Generator) -> Json:
    from strokewise.study.diagram.fit import fit_links

    tables = [link_table(draw_example(stock, rng)) for _ in trange(lessons, desc="pages", disable=None)]
    return {"method": METHOD, "features": FEATURES, "weights": fit_links(tables, passes, rng)}


def train_groups(model: Json, stock: Stock, lessons: int, passes: int, rng: Generator) -> Json:
    """On fresh pages, so that it sees the link network make the mistakes that it makes on new ink."""
    from strokewise.study.diagram.fit import fit_groups

    networks = networks_of(model)
    examples = (draw_example(stock, rng) for _ in trange(lessons, desc="fresh pages", disable=None))
    table = stacked([table for example in examples for table in group_tables(example, networks)])
    return model | {"weights": model["weights"] | fit_groups(table, passes, rng)}
